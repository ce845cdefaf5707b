// The race's table: the track, one die, and where each pawn stands.

import { h, useStyle } from "../../lib/dom.js";
import { msg } from "../../lib/messages.js";
import { playerPanels, throwButton, withOptionalWords } from "../../ui/board.js";
import { die, tumble, turnTo } from "../../ui/dice.js";
import { dieLabel } from "../../ui/phrases.js";
import { track } from "./track.js";

useStyle(import.meta.url);

/** @param {Page.BoardView<Api.RaceScene>} view */
function pawnPlace({ scene }, seat) {
  const block = scene.pawns[seat];
  if (!block) {
    const [sign, words] = block === null ? ["–", msg("Waiting")] : [0, msg("Start")];
    const short = h("span.score.sign", { "aria-hidden": true }, sign);
    return h("span.where", short, h("span.place", words));
  }
  const where = msg("Block {number}", { number: h("span.score", block) });
  return h("span.where", withOptionalWords(where));
}

export const padBoard = track;

/** @type {(props: Page.BoardProps) => Page.Board<Api.RaceScene>} */
export function board(props) {
  const players = playerPanels(pawnPlace);
  const roll = throwButton(props, { oneDie: true });
  const course = track();
  const thrown = die(null);
  const tray = h(".race-die", { role: "img" }, thrown);
  const actions = h(".actions", roll.nodes);

  return {
    node: h(".board.race", players.node, course.node, tray, props.caption, actions),
    draw(view) {
      const { scene } = view;
      players.draw(view);
      roll.draw(view);
      course.draw(scene);
      turnTo(thrown, scene.die ?? "?");
      tray.ariaLabel = dieLabel(scene.die);
    },
    async animate({ scene }, tempo) {
      await tumble(thrown, scene.die, 560 * tempo);
      await course.walk(scene.moved, tempo);
    },
  };
}
