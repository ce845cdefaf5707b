// Who will play: people at this device, friends by a link, and bots.

import { onDevice } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { icon, iconButton, seatMarker } from "./icons.js";
import { problemIn } from "./problem.js";

const PERSON = "person";
const FRIEND = "friend";
const USUAL_LEVEL = "medium";

/**
 * A field whose value is the seats as the server takes them. `onchange` follows any edit.
 * @param {Page.Game} game
 */
export function seating(game, remembered, ownName, onchange) {
  const bots = game.has_choices
    ? game.levels.map((level) => [level, game.level_labels[level]])
    : [[USUAL_LEVEL, msg("Computer")]];
  const friends = onDevice ? [] : [[FRIEND, msg("Friend by link")]];
  const kinds = [[PERSON, msg("Person")], ...friends, ...bots];
  const usual = [{ name: ownName }, { bot: USUAL_LEVEL }];
  const seats = (remembered ?? usual).map(({ name = "", bot, open }) => ({
    name,
    kind: open ? FRIEND : (bot ?? PERSON),
  }));
  const list = h("ol.seating", { "data-field": "seats" });
  const add = h(
    "button.plain",
    { type: "button", onclick: addSeat },
    icon("add"),
    msg("Add a player"),
  );
  const node = h("div", list, add);
  const problem = problemIn(node);
  let peopleOnly = false;

  const kindOf = (seat) => (peopleOnly ? PERSON : seat.kind);

  function placeholderName(seat) {
    if (kindOf(seat) === FRIEND) return msg("Open seat");
    if (kindOf(seat) !== PERSON) return msg("Computer");
    const people = seats.filter((each) => kindOf(each) === PERSON);
    return people.length > 1
      ? msg("Player {number}", { number: seats.indexOf(seat) + 1 })
      : msg("Player");
  }

  function showNames() {
    for (const [at, input] of list.querySelectorAll("input").entries()) {
      input.placeholder = placeholderName(seats[at]);
    }
    onchange();
  }

  function row(seat, at) {
    const number = at + 1;
    const name = h("input", {
      "aria-label": msg("Name of player {number}", { number }),
      autocomplete: "off",
    });
    const kind = h(
      "select",
      { "aria-label": msg("Player {number} is", { number }) },
      kinds.map(([value, label]) => h("option", { value, selected: value === seat.kind }, label)),
    );
    name.value = seat.name;
    // Typing a name in a bot's seat makes it a person's seat.
    name.oninput = () => {
      Object.assign(seat, { name: name.value, kind: PERSON });
      kind.value = PERSON;
      showNames();
    };
    kind.onchange = () => {
      seat.kind = kind.value;
      name.value = seat.kind === PERSON ? seat.name : "";
      showNames();
    };
    const drop = iconButton("close", msg("Remove player {number}", { number }), () => {
      seats.splice(at, 1);
      draw();
      add.focus();
    });
    const controls = [
      seatMarker(at),
      name,
      !peopleOnly && kind,
      seats.length > game.seats.min && drop,
    ];
    return h("li", h(".seating-row", { "data-field": at }, controls));
  }

  function addSeat() {
    seats.push({ name: "", kind: PERSON });
    draw();
    list.lastElementChild.querySelector(peopleOnly ? "input" : "select").focus();
  }

  function draw() {
    problem.clear();
    fill(list, seats.map(row));
    add.hidden = seats.length >= game.seats.max;
    showNames();
  }

  /** @returns {Api.WantedSeat[]} */
  const described = (nameOf) =>
    seats.map((seat) => {
      if (kindOf(seat) === PERSON) return { name: nameOf(seat) };
      return seat.kind === FRIEND ? { open: true } : { bot: seat.kind };
    });

  draw();
  return {
    node,
    showIfOwn: problem.showIfOwn,
    /** Make every seat a person's, or give each its own kind back. */
    onlyPeople(only) {
      if (only === peopleOnly) return;
      peopleOnly = only;
      draw();
    },
    get value() {
      return described((seat) => seat.name.trim() || placeholderName(seat));
    },
    /** Like `value`, but a blank name stays blank. */
    get typed() {
      return described((seat) => seat.name.trim());
    },
  };
}
