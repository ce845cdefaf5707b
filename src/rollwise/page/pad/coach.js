// The coach at a pad: advice on the dice in front of a player, and the win chances.

import { call, orNull } from "../lib/api.js";
import { fill, h, range, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { openDialog } from "../ui/dialog.js";
import { diceField } from "../ui/dice-input.js";
import { choiceField, numberField } from "../ui/fields.js";
import { nextBest } from "../ui/hint.js";
import { moveName } from "../ui/phrases.js";
import { seatName } from "../ui/seat-name.js";
import { boxEntry } from "./cards.js";

useStyle(import.meta.url);

/**
 * A pad's win chances, which are shown only once they are asked for, and only on that pad.
 * `now()` gives the last known, and `menuItems()` what shows or hides them.
 * @param {Page.Session} session
 */
export function winChances(session, changed) {
  /** @type {Api.ChancesView | null} */
  let known = null;
  let askedAt = -1;
  let asking = false;

  async function ask() {
    asking = true;
    askedAt = session.table.version;
    known = (await orNull(call("chances", { id: session.id })))?.chances;
    asking = false;
    changed();
  }

  const isWanted = () => recall("chances-on-pad") === session.id;

  function hasChances() {
    const { over, seats, scene, has_solver } = session.table;
    return !over && has_solver && seats.length - scene.no_score.length > 1;
  }

  function toggle() {
    remember("chances-on-pad", isWanted() ? null : session.id);
    known = null;
    askedAt = -1;
    changed();
  }

  return {
    now() {
      const { chances, version } = session.table;
      if (!(isWanted() && hasChances())) return null;
      if (chances) known = chances;
      else if (!asking && askedAt !== version) ask();
      return known;
    },
    menuItems() {
      const label = isWanted() ? msg("Hide the win chances") : msg("Show the win chances");
      return hasChances() ? [["target", label, toggle]] : [];
    },
  };
}

/** @typedef {Omit<Api.Operations["pad_hint"]["request"], "id" | "seat">} Query */

/**
 * The fields of a question about Yacht. `query()` is falsy until all the dice are in.
 * @param {Api.YachtPadScene} scene
 */
function diceQuestion({ dice_count, rolls, saved_rolls }) {
  const dice = diceField(dice_count);
  const counts = range(rolls).map((at) => [rolls - 1 - at, rolls - 1 - at]);
  const left = saved_rolls
    ? numberField(msg("Rolls left, with those saved"), rolls - 1)
    : choiceField(msg("Rolls left"), counts, rolls - 1);
  return {
    nodes: [left.node, dice.node],
    /** @returns {Query} */
    query: () =>
      dice.value.length === dice_count && { dice: dice.value.join(""), rolls_left: left.value },
  };
}

function turnQuestion() {
  const turn = numberField(msg("Points in this turn so far"), "");
  /** @returns {Query} */
  const query = () => turn.value && { turn: turn.value };
  return { nodes: turn.node, query };
}

/** @param {Api.AdviceView} advice */
function adviceWords(advice) {
  const next = nextBest(advice);
  return [h("p.pad-advice", advice.sentence), next && h("small", next)];
}

/** @param {Page.Pad} pad */
export function openCoach({ session, entries }) {
  const { scene, seats, to_move } = entries.table;
  const playing = range(seats.length).filter((at) => !scene.no_score.includes(at));
  const names = playing.map((at) => [at, seatName(seats, at)]);
  const whose = choiceField(msg("Player"), names, to_move ?? 0);
  const question = scene.cards ? diceQuestion(scene) : turnQuestion();
  const answer = h(".pad-answer");
  let asked = 0;

  /** Buttons that score these dice, so that the player need not tap them in again. */
  function scoring(seat, dice, offers) {
    const offer = (/** @type {Api.BoxView} */ box) => {
      const { name, title } = box;
      const onclick = () => {
        dialog.close();
        const inOrder = [...dice].sort().join("");
        entries.enter(boxEntry(entries.table, seat, box, offers[name], { dice: inOrder }));
      };
      return h("button", { onclick }, moveName(title, "span"), " ", h("b", offers[name]));
    };
    const boxes = scene.boxes.filter(({ name }) => name in offers);
    boxes.sort((a, b) => offers[b.name] - offers[a.name]);
    return [h("h3.eyebrow", msg("Or score these dice")), h(".row.even", boxes.map(offer))];
  }

  async function ask() {
    const request = ++asked;
    const query = question.query();
    fill(answer, query && h("p.working", msg("Working it out…")));
    if (!query) return;
    const seat = whose.value;
    const { id } = session;
    try {
      const { dice } = query;
      const [advice, boxes] = await Promise.all([
        call("pad_hint", { id, seat, ...query }),
        dice && session.yours.length > 0 && call("pad_offers", { id, seat, dice }),
      ]);
      if (request !== asked) return;
      fill(answer, adviceWords(advice), boxes && scoring(seat, dice, boxes.offers));
      answer.firstElementChild.scrollIntoView({ block: "nearest" });
      announce(advice.sentence);
    } catch (error) {
      if (request === asked) fill(answer, h("p.problem", { role: "alert" }, error.message));
    }
  }

  const fields = h(".fields", { oninput: ask }, names.length > 1 && whose.node, question.nodes);
  const dialog = openDialog(msg("Ask the coach"), fields, answer);
  dialog.classList.add("pad-coach");
}
