// Yacht's table: tap dice to keep them; tap a box to choose it, and press Score to enter it.

import { fill, h, openDialogs, range, set, useStyle } from "../../lib/dom.js";
import { isShortcut } from "../../lib/keys.js";
import { joined, msg, plural } from "../../lib/messages.js";
import { runAnimation, sleep } from "../../lib/motion.js";
import { announce } from "../../lib/notices.js";
import { sound } from "../../lib/sound.js";
import { disabledOnBoard, playerPanels, throwButton } from "../../ui/board.js";
import { die, tumble, turnTo } from "../../ui/dice.js";
import { scoreCard } from "./card.js";
import { keptDice, placesOf } from "./kept-dice.js";

useStyle(import.meta.url);
useStyle(new URL("card.js", import.meta.url).href);

/** @typedef {Page.BoardView<Api.YachtScene>} View */

const noRolls = () => msg("No rolls left. Choose a box.");
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

/** @param {View} view */
const total = ({ scores }, seat) => h("span.score", scores[seat]);

/** @type {(props: Page.BoardProps) => Page.Board<Api.YachtScene>} */
export function board(props) {
  const dice = keptDice();
  const players = playerPanels(total, showCard);
  const card = scoreCard(choose);
  const roll = throwButton(props);
  const score = h("button.big.enter", { "aria-keyshortcuts": "S Enter", onclick: enter });
  const tray = h(".tray", { role: "group", "aria-label": msg("Dice") });
  let slots = [];
  /** @type {View} */
  let view;
  /** The seat whose card is in view, and the box that is chosen but not yet scored. */
  let shown = 0;
  let chosen = null;

  function blankSlot(place) {
    const given = { "aria-keyshortcuts": place + 1, onclick: () => toggle(place) };
    return h("button.slot.bare", given, die(null), h("span.kept", msg("Kept")));
  }

  function showCard(seat) {
    shown = seat;
    chosen = null;
    draw(view);
  }

  function toggle(place) {
    const { faces, held } = dice.at(view);
    const kept = !held.includes(place);
    dice.hold(kept ? [...held, place] : held.filter((other) => other !== place));
    sound("tap");
    showCard(view.to_move);
    if (document.activeElement !== slots[place]) {
      const values = { number: place + 1, face: faces[place] };
      announce(
        kept
          ? msg("Die {number}: {face}, kept", values)
          : msg("Die {number}: {face}, let go", values),
      );
    }
  }

  function choose(box, event) {
    // A second tap deselects the box. It does not score it, since the tap may be an accident.
    chosen = box === chosen && event ? null : box;
    shown = view.to_move;
    sound("tap");
    draw(view);
  }

  /** The box that Score would fill. Where boxes go in order there is none to choose. */
  const boxToScore = () =>
    chosen ?? (view.scene.in_order ? Object.keys(view.scene.offers)[0] : null);

  function enter() {
    props.play(`score ${boxToScore()}`);
  }

  /** On the chosen box, Enter and Space do what they do everywhere else: score, and roll. */
  function pressChosen(event) {
    const control = { Enter: score, " ": roll.button }[event.key];
    if (!control || event.target.dataset.box !== chosen || !isShortcut(event)) return;
    event.preventDefault();
    if (!event.repeat) control.click();
  }

  function chooseByArrow(event) {
    const boxes = Object.keys(view?.scene.offers ?? {});
    const by = ARROWS[event.key];
    if (!by || !view?.active || !boxes.length || !isShortcut(event)) return;
    if (openDialogs().length) return;
    event.preventDefault();
    const from = chosen ? boxes.indexOf(chosen) : Math.min(-by, 0);
    choose(boxes.at((from + by) % boxes.length));
    card.box(chosen).focus();
  }

  function drawDice({ faces, held }, off) {
    for (const [place, slot] of slots.entries()) {
      const [number, face] = [place + 1, faces[place]];
      turnTo(slot.firstChild, face ?? "?");
      set(slot, {
        "aria-label": face
          ? msg("Die {number}: {face}", { number, face })
          : msg("Die {number}: not thrown", { number }),
        "aria-pressed": held.includes(place),
        ...off,
        "data-thrown": faces.length > 0,
      });
    }
  }

  function drawButtons({ faces, held }) {
    const { rolls_left: left, offers, boxes } = view.scene;
    const keep = ["keep", ...held.map((place) => faces[place]).sort()].join(" ");
    const rolls = left ? plural("{count} left", "{count} left", left) : msg("none left");
    const prompt = faces.length > 0 && left > 0 && !held.length && msg("tap dice to keep");
    const label = [msg("Roll"), h("small", joined([rolls, prompt], " · "))];
    const why = left ? msg("Every die is kept. Let one go, or choose a box.") : noRolls();
    roll.draw(view, faces.length ? keep : "roll", label, why);
    const box = boxes.find(({ name }) => name === boxToScore());
    const action = box ? msg("Score {points}", { points: offers[box.name] }) : msg("Score");
    const prompted = view.scene.in_order ? msg("the next box") : msg("choose a box");
    fill(score, action, h("small.name", box?.title ?? prompted));
    const missing = faces.length ? msg("Choose a box on the card first.") : msg("Roll first.");
    set(score, { ...disabledOnBoard(view, !box && missing), hidden: view.over });
    score.classList.toggle("main", Boolean(chosen || (box && !left && view.active)));
    if (chosen) roll.button.classList.remove("main");
  }

  /** @param {View} next */
  function draw(next) {
    if (next.steps !== view?.steps) {
      chosen = null;
      shown = next.to_move ?? next.winners?.[0] ?? next.scene.scored.seat;
    }
    if (!view) {
      slots = range(next.scene.dice_count).map(blankSlot);
      fill(set(tray, { "--dice": slots.length }), slots);
    }
    view = next;
    const { faces, held } = dice.at(view);
    const mayRoll = view.scene.rolls_left > 0;
    players.draw(view, shown);
    card.draw(view, shown, chosen);
    const why = faces.length ? !mayRoll && noRolls() : msg("Roll first.");
    // Once the game is over, its last dice stay on the table.
    const onTable = view.to_move === null ? view.scene.scored.dice : faces;
    drawDice({ faces: onTable, held: mayRoll ? held : [] }, disabledOnBoard(view, why));
    drawButtons({ faces, held });
  }

  /** @param {View} next */
  async function animate(next, tempo) {
    const { scored } = next.scene;
    if (scored) {
      if (tempo) sound(next.scene.cards[scored.seat].boxes[scored.box] ? "gain" : "loss");
      players.draw({ ...next, to_move: scored.seat }, scored.seat);
      card.draw({ ...next, active: false }, scored.seat, null);
      card.reveal(scored.box);
      runAnimation(
        card.box(scored.box).querySelector("[data-shown]"),
        { scale: [1.7, 1] },
        300 * tempo,
      );
      return sleep((view.yourTurn ? 450 : 1100) * tempo);
    }
    const before = dice.at(view).faces;
    const { faces, held } = dice.at(next);
    drawDice(
      { faces: before.length ? before : faces, held },
      disabledOnBoard({ ...next, active: false }),
    );
    if (!view.yourTurn && held.length) await sleep(600 * tempo);
    const thrown = range(faces.length).filter((place) => !held.includes(place));
    await Promise.all(thrown.map((at) => tumble(slots[at].firstChild, faces[at], 640 * tempo)));
  }

  function suggest(suggested) {
    const [verb, ...rest] = suggested.split(" ");
    if (verb === "keep") {
      const { faces, held } = dice.at(view);
      dice.hold(placesOf(rest.map(Number), faces, held));
    }
    shown = view.to_move;
    chosen = verb === "score" ? rest[0] : null;
    draw(view);
  }

  addEventListener("keydown", chooseByArrow, { signal: props.signal });
  addEventListener("storage", () => view?.active && draw(view), { signal: props.signal });
  card.node.addEventListener("keydown", pressChosen);
  const actions = h(".actions", roll.nodes, score);
  return {
    node: h(".board.yacht", players.node, card.node, props.caption, tray, actions),
    draw,
    animate,
    suggest,
  };
}
