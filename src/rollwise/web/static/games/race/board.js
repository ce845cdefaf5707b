// The race's table: the track, one die, and where each pawn stands.

import { h, useStyle } from "../../lib/dom.js";
import { playerPanels, throwButton } from "../../ui/board.js";
import { die, tumble, turnTo } from "../../ui/dice.js";
import { track } from "./track.js";

useStyle(import.meta.url);

function whereabouts({ scene }, seat) {
  const block = scene.pawns[seat];
  if (block) return h("span.where", h("span", "Block "), h("span.score", block));
  return h("span.where", block === null ? "Waiting" : "Start");
}

export function board(props) {
  const players = playerPanels(whereabouts);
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
      tray.ariaLabel = scene.die ? `The die shows ${scene.die}` : "The die is not thrown yet";
    },
    async animate({ scene }, tempo) {
      await tumble(thrown, scene.die, 560 * tempo);
      await course.walk(scene.moved, tempo);
    },
  };
}
