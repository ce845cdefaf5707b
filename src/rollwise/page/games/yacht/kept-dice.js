// Where the dice lie on this screen, and which are held. The server knows only the faces that were
// kept, so of two equal dice it may pick the other one. This keeps the tapped dice in their places,
// even after a reload.

import { recall, remember } from "../../lib/storage.js";

/** The places among `faces` of the wanted ones, taking those in `preferred` first. */
export function placesOf(wanted, faces, preferred) {
  const free = [...new Set([...preferred, ...faces.keys()])];
  return wanted.flatMap((face) => {
    const at = free.findIndex((place) => faces[place] === face);
    return at < 0 ? [] : free.splice(at, 1);
  });
}

/**
 * @param {{ faces: number[], held: number[] } | undefined} before
 * @param {Api.YachtScene} scene
 */
function after(before, { dice, kept }) {
  const wanted = kept.map((place) => dice[place]);
  const held = before ? placesOf(wanted, before.faces, before.held) : [];
  if (!held.length || held.length < kept.length) return { faces: dice, held: kept };
  const thrown = dice.filter((_, place) => !kept.includes(place));
  const faces = before.faces.map((face, place) => (held.includes(place) ? face : thrown.shift()));
  return { faces, held };
}

export function keptDice() {
  let own = null;
  let key = null;

  function save() {
    // Another tab may be further on.
    if (key && !(recall(key)?.version > own.version)) remember(key, own.over ? null : own);
  }

  return {
    /**
     * The { faces, held } to show for a view. Only a live table, which has an id, is saved.
     * @param {Page.BoardView<Api.YachtScene>} view
     */
    at({ id, version, steps, over, scene }) {
      key = id && `hand:${id}`;
      const dice = scene.dice.join("");
      const known = [key && recall(key), own].filter(Boolean);
      own = known.find((each) => each.steps === steps && each.dice === dice);
      if (!own) {
        const before = key && known.find((each) => each.steps === steps - 1);
        own = { version, steps, over, dice, ...after(before, scene) };
        save();
      }
      return own;
    },
    hold(held) {
      own = { ...own, held };
      save();
    },
  };
}
