// The parts that every game's board is made of. docs/contributing/page.md says what a board must do.

import { disabledBecause, fill, h, range, set, useStyle } from "../lib/dom.js";
import { marked, percent, roughly } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { faceButtons } from "./dice.js";
import { icon, seatColour, seatMarker } from "./icons.js";
import { seatName } from "./seat-name.js";

useStyle(import.meta.url);

/**
 * The area that a board fills. Boards lay themselves out by its size, not the window's.
 * @param {Page.Game} game
 */
export function boardArea(game, ...content) {
  // A clicked button must not keep the focus, or the next Space or Enter would press it again.
  const onmousedown = (event) => {
    if (!event.target.closest(".board button")) return;
    event.preventDefault();
    node.focus({ preventScroll: true });
  };
  const node = h(
    ".board-area.game-surface",
    { "data-game": game.name, tabindex: -1, onmousedown },
    content,
  );
  return node;
}

/**
 * Attributes that disable a board's control while no move can be made, or for the reason `why`.
 * @param {Page.BoardView} view
 * @param {string | false} [why]
 */
export const disabledOnBoard = ({ active, whyNot }, why) =>
  active ? disabledBecause(why) : { ...disabledBecause(whyNot), "aria-disabled": true };

/** Whose turn it is, and what just happened. */
export function caption() {
  const line = h("p.caption-line");
  return {
    node: h(".caption", line),
    show(seat, turn, told) {
      const whose =
        turn && h("strong.turn", seat !== null && seatMarker(seat), h("bdi.name", turn));
      fill(line, whose, " ", h("span.told", told));
    },
  };
}

/** @param {Page.BoardView} view @param {number} at */
function presence({ seats, connected }, at) {
  if (!connected || seats[at].bot) return null;
  const here = connected.includes(at);
  const words = here ? msg("connected") : msg("not connected");
  return h("span.presence", { "data-here": here, title: words }, h("span.unseen", words));
}

/**
 * A note that a bot plays this seat, or in a review that one did. A small panel says only "bot".
 * @param {Page.BoardView} view
 * @param {number} at
 */
function standIn({ seats, over, live }, at) {
  const moves = (seats[at].away || !live) && seats[at].stand_in_moves;
  const away = seats[at].away && !over;
  if (!away && !moves) return null;
  const full = away
    ? msg("bot stands in")
    : plural("bot made {count} move", "bot made {count} moves", moves);
  const short = h("span.short", { "aria-hidden": true }, msg("bot"));
  return h("span.stand-in", { "data-away": away }, short, h("span.full", full));
}

/** Mark the words of a message that holds a node, so that a narrow layout can show just the node. */
export const withOptionalWords = (parts) =>
  parts.map((part) => (part instanceof Node ? part : part && h("span.optional", part)));

/** @param {Api.ChancesView} chances */
function winChance({ seats, exact, settled }, at, target) {
  if (settled) return h("span.chance", settled);
  const chance = percent(seats[at]);
  const shown = exact
    ? h("span", chance)
    : [
        h("span", { "aria-hidden": true }, marked(exact, chance).replace("\u00a0", "")),
        h("span.unseen", roughly(seats[at])),
      ];
  if (target) return h("span.chance", msg("{chance} to reach {target}", { chance: shown, target }));
  return h(
    "span.chance",
    { title: exact ? msg("Win chance") : msg("Win chance, estimated") },
    withOptionalWords(msg("{chance} to win", { chance: shown })),
  );
}

/**
 * A panel for each seat. `detail(view, seat)` gives the game's own figures on it.
 * With `pick`, panels are buttons.
 */
export function playerPanels(detail, pick) {
  const node = h(".player-panels", { role: "group", "aria-label": msg("Players") });

  /** @type {HTMLElement[]} */
  let panels = [];
  const blank = (at) =>
    h(pick ? "button.player-panel.bare" : ".player-panel", {
      "--seat": seatColour(at),
      onclick: pick && (() => pick(at)),
    });

  /** @param {Page.BoardView} view @param {number} [picked] */
  function draw(view, picked) {
    const { seats, chances, scene } = view;
    if (panels.length !== seats.length) {
      panels = range(seats.length).map(blank);
      fill(node, panels);
    }
    set(node, { "data-seats": seats.length, "--seats": seats.length, "data-target": scene.target });
    node.classList.toggle("many", seats.length > 2);
    for (const [at, panel] of panels.entries()) {
      set(panel, {
        "aria-current": at === view.to_move || Boolean(view.winners?.includes(at)),
        "aria-pressed": pick ? at === picked : null,
        title: seats[at].name,
      });
      fill(
        panel,
        h("span.who", seatMarker(at), seatName(seats, at), presence(view, at)),
        detail(view, at),
        chances && winChance(chances, at, scene.target),
        standIn(view, at),
      );
    }
  }

  return { node, draw };
}

/**
 * The main button. It throws on your turn, speeds up a bot's turn, and opens the result at the end.
 * With real dice in a game of one die, six buttons for the faces take its place.
 * @param {Page.BoardProps} props
 */
export function throwButton(props, { oneDie = false } = {}) {
  const button = h("button.main.big.throw");
  let move;
  let steps;
  const faces = faceButtons((face) => props.play(move, [face]));

  function setAction(onclick, keys, label, off = disabledBecause(null)) {
    fill(set(button, { onclick, "aria-keyshortcuts": keys, ...off }), label);
  }

  /** After a move, take the focus off the control that made it, so that Space throws again. */
  function releaseFocus() {
    const focused = document.activeElement;
    if (focused === button || faces.contains(focused)) return;
    if (!button.closest(".board").contains(focused)) return;
    /** @type {HTMLElement} */
    const area = button.closest(".board-area");
    area.focus({ preventScroll: true });
  }

  /**
   * `why` is shown on a tap if the `offered` move is not legal.
   * @param {Page.BoardView} view
   */
  function draw(view, offered = "roll", label = msg("Roll"), why = msg("You cannot roll now.")) {
    if (view.steps !== steps) releaseFocus();
    steps = view.steps;
    move = offered;
    const open = Boolean(view.yourTurn && view.legal.includes(move));
    const off = disabledOnBoard(view, !open && why);
    button.hidden = Boolean(oneDie && view.realDice && view.yourTurn && view.throws[move] === 1);
    faces.hidden = !button.hidden;
    set(faces, off);
    button.classList.toggle("main", open || Boolean(view.over));
    if (view.over) setAction(props.showResult, "Enter", [icon("cup"), msg("Result")]);
    else if (view.status === "bot")
      setAction(props.hurry, "F Space", [icon("faster"), msg("Speed up")]);
    else setAction(() => props.play(move), "R Space", label, off);
  }

  return { nodes: [faces, button], button, draw };
}
