// Who will play: people at this device, friends by a link, and bots.

import { asMeant, knownPeople, nameButtons } from "../book/known-people.js";
import { seatableMembers } from "../club/known.js";
import { hasServer } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { isSameName } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { totalInput } from "./fields.js";
import { icon, iconButton, seatMarker } from "./icons.js";
import { problemIn } from "./problem.js";

const PERSON = "person";
const FRIEND = "friend";
/** Before a name, it makes the kind of a seat that is on a club member's own devices. */
const MEMBER = "member:";
const USUAL_LEVEL = "medium";

/**
 * A field whose value is the seats as the server takes them. `onchange` follows any edit.
 * `withTotals` is for a past game: each seat is then a person's, and has a total.
 * @param {Page.Game} game
 */
export function seating(game, remembered, ownName, onchange, { withTotals = false } = {}) {
  const bots = game.has_choices
    ? game.levels.map((level) => [level, game.level_labels[level]])
    : [[USUAL_LEVEL, msg("Computer")]];
  const members = seatableMembers().map((name) => [
    MEMBER + name,
    msg("{name}’s device", { name }),
  ]);
  const friends = hasServer ? [...members, [FRIEND, msg("Friend by link")]] : [];
  const asMember = (name) => (seatableMembers().includes(name) ? MEMBER + name : FRIEND);
  const kinds = [[PERSON, msg("Person")], ...friends, ...bots];
  const usual = [{ name: ownName }, { bot: USUAL_LEVEL }];
  const seats = (remembered ?? usual).map(({ name = "", bot, open, member }) => ({
    name: member ? "" : name,
    kind: member ? asMember(name) : open ? FRIEND : (bot ?? PERSON),
    total: "",
  }));
  const list = h("ol.seating", { "data-field": "seats" });
  const add = h(
    "button.plain",
    { type: "button", onclick: addSeat },
    icon("add"),
    msg("Add a player"),
  );
  const offers = nameButtons(seatPerson);
  const node = h("div", list, h(".seating-more", add, offers.node));
  const problem = problemIn(node);
  let peopleOnly = withTotals;
  /** @type {Api.PersonView[]} */
  let people = [];

  const kindOf = (seat) => (peopleOnly ? PERSON : seat.kind);

  function placeholderName(seat) {
    if (kindOf(seat) === FRIEND) return msg("Open seat");
    if (kindOf(seat).startsWith(MEMBER)) return seat.kind.slice(MEMBER.length);
    if (kindOf(seat) !== PERSON) return msg("Computer");
    const people = seats.filter((each) => kindOf(each) === PERSON);
    return people.length > 1
      ? msg("Player {number}", { number: seats.indexOf(seat) + 1 })
      : msg("Player");
  }

  function showNames(isEdit = true) {
    for (const [at, input] of [...list.children]
      .map((row) => row.querySelector("input"))
      .entries()) {
      set(input, { placeholder: placeholderName(seats[at]) });
    }
    const isFull = seats.length >= game.seats.max && !seats.some(isBlank);
    const taken = seats.filter((seat) => kindOf(seat) === PERSON).map(({ name }) => name);
    offers.draw(isFull ? [] : people, taken);
    if (isEdit) onchange();
  }

  const isBlank = (seat) => kindOf(seat) === PERSON && !seat.name.trim();

  /** Give a known person the first blank seat, or else a new one. */
  function seatPerson(name) {
    const seat = seats.find(isBlank) ?? seats[seats.push({ name, kind: PERSON, total: "" }) - 1];
    Object.assign(seat, { name, kind: PERSON });
    draw();
    (offers.node.querySelector("button") ?? add).focus({ preventScroll: true });
  }

  /** The first seat's button moves it down, and any other's moves it up. */
  function mover(at) {
    const other = at ? at - 1 : 1;
    const label = at
      ? msg("Move player {number} up", { number: at + 1 })
      : msg("Move player 1 down");
    const onclick = () => {
      [seats[at], seats[other]] = [seats[other], seats[at]];
      draw();
      list.children[other].querySelector("button").focus();
    };
    const attributes = { type: "button", "aria-label": label, title: label, onclick };
    return h("button.tool.mover", attributes, seatMarker(at), icon(at ? "up" : "down"));
  }

  /** Names that were remembered, or left blank, follow what the history now says. */
  function meet(known) {
    people = known;
    const you = people.find((person) => person.you);
    const [before, isTyping] = [JSON.stringify(seats), list.contains(document.activeElement)];
    const isAlone = seats.filter((seat) => kindOf(seat) === PERSON).length === 1;
    for (const seat of isTyping ? [] : seats) {
      if (people.some(({ name }) => isSameName(name, seat.name))) continue;
      const now = people.find(({ was }) => was.some((name) => isSameName(name, seat.name)));
      const meant = now ?? (isBlank(seat) && isAlone ? you : null);
      if (meant && !seats.some(({ name }) => name === meant.name)) seat.name = meant.name;
    }
    if (before === JSON.stringify(seats)) showNames(false);
    else draw(false);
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
    const total = withTotals && totalInput(msg("Player {number}", { number }), seat.total);
    if (total) total.oninput = () => Object.assign(seat, { total: total.value });
    const controls = [
      seats.length > 1 ? mover(at) : seatMarker(at),
      name,
      total,
      !peopleOnly && kind,
      seats.length > game.seats.min && drop,
    ];
    return h("li", h(".seating-row", { "data-field": at }, controls));
  }

  function addSeat() {
    seats.push({ name: "", kind: PERSON, total: "" });
    draw();
    list.lastElementChild.querySelector(peopleOnly ? "input" : "select").focus();
  }

  function draw(isEdit = true) {
    problem.clear();
    fill(list, seats.map(row));
    add.hidden = seats.length >= game.seats.max;
    showNames(isEdit);
  }

  /** @returns {Api.WantedSeat[]} */
  const described = (nameOf) =>
    seats.map((seat) => {
      if (kindOf(seat) === PERSON) return { name: nameOf(seat) };
      if (seat.kind.startsWith(MEMBER)) return { name: placeholderName(seat), member: true };
      return seat.kind === FRIEND ? { open: true } : { bot: seat.kind };
    });

  draw();
  // Not awaited, because the app shows set-up before its engine has started.
  knownPeople().then(meet);
  return {
    /** Ask about any name that is nearly a known one. Resolves to whether to go on. */
    async confirmNames() {
      const named = seats.filter((seat) => kindOf(seat) === PERSON && seat.name.trim());
      if (!named.length) return true;
      const meant = await asMeant(named.map(({ name }) => name.trim()));
      for (const [at, name] of meant?.entries() ?? []) named[at].name = name;
      draw();
      return Boolean(meant);
    },
    /** What to call each seat. A bot goes by its level. */
    get names() {
      const botLabel = (seat) => bots.find(([level]) => level === kindOf(seat))?.[1];
      const typed = (seat) => kindOf(seat) === PERSON && seat.name.trim();
      return seats.map((seat) => typed(seat) || botLabel(seat) || placeholderName(seat));
    },
    get totals() {
      return seats.map(({ total }) => total);
    },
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
