// Pig's table: one die or two, the turn score as chips, and each player's progress to the goal.

import { fill, h, range, set, useStyle } from "../../lib/dom.js";
import { joined, msg } from "../../lib/messages.js";
import { between, runAnimation } from "../../lib/motion.js";
import { sound } from "../../lib/sound.js";
import { disabledOnBoard, playerPanels, throwButton } from "../../ui/board.js";
import { die, tumble, turnTo } from "../../ui/dice.js";
import { dieLabel } from "../../ui/phrases.js";

useStyle(import.meta.url);

/** @typedef {Page.BoardView<Api.PigScene>} View */

const STACK = 10;
const MOST_CHIPS = 60;

/** @param {View} view */
function figures({ scene, to_move }, seat) {
  const total = scene.totals[seat];
  const meter = h("span.meter", {
    role: "img",
    "aria-label": msg("{points} of {goal}", { points: total, goal: scene.goal }),
    "--banked": total / scene.goal,
    "--unbanked": seat === to_move ? scene.turn_score / scene.goal : 0,
  });
  return [h("span.label", msg("Total score")), h("span.score", total), meter];
}

function stacks(points) {
  const chips = Math.min(points, MOST_CHIPS);
  const stack = (at) => range(Math.min(STACK, chips - at * STACK)).map(() => h("i"));
  return range(Math.ceil(chips / STACK)).map((at) => h("span", stack(at)));
}

/** @param {Api.PigScene} scene */
function lossWords({ lost, lost_total }) {
  if (lost_total) return msg("All {points} lost", { points: lost + lost_total });
  return lost ? msg("{points} lost", { points: lost }) : msg("Turn lost");
}

/** @param {Api.PigScene} scene */
const facesOf = (scene) => scene.dice ?? [scene.die];

function diceLabel(faces) {
  if (faces.length === 1) return dieLabel(faces[0]);
  return faces[0] ? msg("Dice: {faces}", { faces: joined(faces) }) : msg("No dice yet");
}

/**
 * In the last round of equal turns: the total to beat, and how far the mover is from it.
 * @param {Api.PigScene} scene
 */
const lastRoundWords = ({ to_beat, to_lead }) => [
  h("span", msg("Last round: {best} to beat.", { best: to_beat })),
  " ",
  h("b", to_lead ? msg("{needed} more to lead.", { needed: to_lead }) : msg("Ahead if held.")),
];

/** @type {(props: Page.BoardProps) => Page.Board<Api.PigScene>} */
export function board(props) {
  const players = playerPanels(figures);
  const roll = throwButton(props, { oneDie: true });
  const hold = h("button.big", { "aria-keyshortcuts": "H", onclick: () => props.play("hold") });
  const ring = h(".pig-ring", { role: "img" });
  const lastRound = h("p.last-round");
  const turnScore = h("strong");
  const lost = h("span.lost");
  const chips = h(".chips", { "aria-hidden": true });
  const turn = h(".turn-score", h("span.label", msg("Turn score")), turnScore, lost, chips);
  let steps;

  function suggest(suggested) {
    roll.button.classList.toggle("suggested", suggested === "roll");
    hold.classList.toggle("suggested", suggested === "hold");
  }

  /** @param {View} view */
  function draw(view) {
    const { scene } = view;
    if (view.steps !== steps) suggest(null);
    steps = view.steps;
    players.draw(view);
    roll.draw(view);
    const faces = facesOf(scene);
    if (!ring.firstChild) fill(ring, faces.map(die));
    for (const [at, face] of faces.entries()) {
      turnTo(ring.children[at], face ?? (view.to_move === null ? "★" : "?"));
    }
    set(ring, { "aria-label": diceLabel(faces), "data-dice": faces.length });
    fill(set(lastRound, { hidden: !scene.to_beat }), scene.to_beat && lastRoundWords(scene));
    lost.classList.toggle("all", Boolean(scene.lost_total));
    fill(turnScore, scene.turn_score);
    fill(lost, scene.lost !== null && lossWords(scene));
    fill(chips, stacks(scene.turn_score));
    hold.textContent = scene.hold_wins && view.yourTurn ? msg("Hold to win") : msg("Hold");
    // Throws that are still on their way will have added to the turn score.
    const empty = !(view.queued || view.legal?.includes("hold"));
    set(hold, {
      ...disabledOnBoard(view, empty && msg("Nothing to hold yet. Roll first.")),
      hidden: view.over,
    });
  }

  function sweep(to, ms) {
    const flights = [...chips.querySelectorAll("i")].map((chip) =>
      runAnimation(chip, { translate: to(chip), opacity: [1, 1, 0] }, ms, { easing: "ease-in" }),
    );
    return Promise.all(flights);
  }

  /** @param {View} view */
  async function animate({ scene, event }, tempo) {
    const land = (thrown, at) => tumble(thrown, facesOf(scene)[at], 620 * tempo);
    if (scene.die) await Promise.all([...ring.children].map(land));
    if (scene.lost !== null) {
      if (tempo) sound("loss");
      await sweep(() => `${between(-90, 90)}px ${between(20, 130)}px`, 420 * tempo);
    } else if (!scene.die) {
      if (tempo) sound("gain");
      const bank = players.node.children[event.seat].getBoundingClientRect();
      await sweep((chip) => {
        const { x, y } = chip.getBoundingClientRect();
        return `${bank.x + bank.width / 2 - x}px ${bank.y + bank.height / 2 - y}px`;
      }, 420 * tempo);
    } else runAnimation(turnScore, { scale: [1.25, 1] }, 250 * tempo);
  }

  const actions = h(".actions", roll.nodes, hold);
  const middle = h(".pig-table", lastRound, h(".pig-middle", ring, turn));
  return {
    node: h(".board.pig", players.node, middle, props.caption, actions),
    draw,
    animate,
    suggest,
  };
}
