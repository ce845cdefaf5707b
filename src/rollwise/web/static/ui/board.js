// The parts that every game's board is made of. docs/browser.md says what a board must do.

import { fill, h, range, set, useStyle } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { faceButtons } from "./dice.js";
import { icon, seatColour, token } from "./icons.js";

useStyle(import.meta.url);

/** The cloth that a board lies on. Boards lay themselves out by its size, not the window's. */
export const stage = (game, ...content) => h(".stage.felt", { "data-game": game.name }, content);

/** Whose turn it is, and what just happened. */
export function caption() {
  const line = h("p.caption-line");
  return {
    node: h(".caption", line),
    show(seat, turn, told) {
      const whose = turn && h("strong.turn", seat !== null && token(seat), h("bdi.name", turn));
      fill(line, whose, " ", h("span.told", told));
    },
  };
}

function seatState({ seats, connected }, at) {
  if (seats[at].away) return "bot stands in";
  return connected && !seats[at].bot && !connected.includes(at) ? "not connected" : "";
}

/**
 * A plaque for each seat. `detail(view, seat)` gives the game's own figures on it.
 * With `pick`, plaques are buttons.
 */
export function plaques(detail, pick) {
  const node = h(".plaques", { role: "group", "aria-label": "Players" });

  const blank = (at) =>
    h(pick ? "button.plaque.bare" : ".plaque", {
      "--seat": seatColour(at),
      onclick: pick && (() => pick(at)),
    });

  function draw(view, picked) {
    const { seats, chances, connected } = view;
    if (node.children.length !== seats.length) fill(node, range(seats.length).map(blank));
    set(node, { "data-seats": seats.length });
    for (const [at, plaque] of [...node.children].entries()) {
      const state = seatState(view, at);
      const estimate = chances && !chances.exact;
      set(plaque, {
        "aria-current": at === view.to_move || Boolean(view.winners?.includes(at)),
        "aria-pressed": pick ? at === picked : null,
        title: [seats[at].name, state].filter(Boolean).join(": "),
      });
      fill(
        plaque,
        h(
          "span.who",
          token(at),
          h("bdi.name", seats[at].name),
          connected &&
            !seats[at].bot &&
            h("span.presence", { "data-here": !state }, h("span.unseen", state || "connected")),
        ),
        detail(view, at),
        chances &&
          h(
            "span.chance",
            { title: estimate ? "Win chance, estimated" : "Win chance" },
            estimate && [h("span", { "aria-hidden": true }, "≈"), h("span.unseen", "about ")],
            percent(chances.seats[at]),
            h("span", " to win"),
          ),
      );
    }
  }

  return { node, draw };
}

/**
 * The main button. It throws on your turn, hurries a bot on its turn, and ends as the result.
 * With real dice in a game of one die, the six faces take its place.
 */
export function throwButton(hands, { oneDie } = {}) {
  const button = h("button.main.big.throw");
  let move;
  const faces = faceButtons((face) => hands.play(move, [face]));

  function become(onclick, keys, ...label) {
    fill(set(button, { onclick, "aria-keyshortcuts": keys, "aria-disabled": !onclick }), label);
  }

  function draw(view, offered = "roll", label = "Roll") {
    move = offered;
    const open = Boolean(view.yourTurn && view.legal.includes(move));
    const can = open && view.active;
    button.hidden = Boolean(oneDie && view.realDice && view.yourTurn);
    faces.hidden = !button.hidden;
    faces.ariaDisabled = !can;
    button.classList.toggle("main", open || Boolean(view.over));
    if (view.over) become(hands.showResult, "Enter", icon("cup"), "Result");
    else if (view.status === "bot") become(hands.hurry, "F Space", icon("faster"), "Speed up");
    else become(can ? () => hands.play(move) : null, "R Space", label);
  }

  return { nodes: [faces, button], button, draw };
}
