// An online table before it starts: who is here, the link, and a way in.

import { fill, h } from "../lib/dom.js";
import { dayAndTime } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { choiceField } from "../ui/fields.js";
import { seatMarker } from "../ui/icons.js";
import { reopen, seatABot } from "./bot-seats.js";
import { freshEntropy, noteEntropy } from "./fairness.js";
import { ownToken } from "./seats.js";
import { invitation } from "./share.js";

const FULL = 409;

/** @param {Page.Session} session */
function joinForm(session) {
  const entropy = freshEntropy();
  const name = h("input", {
    "aria-label": msg("Your name"),
    placeholder: msg("Your name"),
    required: true,
  });
  const problem = h("p.problem", { role: "alert" });
  const button = h("button.main", msg("Join"));
  const choice = h("div");
  /** The head start that the guest has said is theirs. */
  let headStart;
  name.value = recall("name", "");
  name.oninput = () => fill(problem);

  const openSeats = () => session.table.seats.flatMap(({ open }, at) => (open ? [at] : []));

  /** Where the open seats differ, the guest says which is meant for them. */
  function draw() {
    const offered = [...new Set(openSeats().map((at) => session.table.head_starts[at]))];
    const options = offered.map((points) => [points, points]);
    const field = choiceField(msg("Your head start"), options, headStart, (points) => {
      headStart = points;
      fill(problem);
    });
    fill(choice, offered.length > 1 && field.node).hidden = offered.length < 2;
  }

  async function join(event) {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    try {
      const seat = openSeats().find((at) => session.table.head_starts[at] === headStart);
      const token = ownToken(session.table);
      await session.request("join", { name: name.value, entropy, token, seat });
      noteEntropy(session.table, session.yours[0], entropy);
      remember("name", name.value.trim());
      problem.textContent = "";
    } catch (error) {
      // Once the last seat is gone, so is this form.
      if (error.status === FULL) toast(error.message);
      else problem.textContent = error.message;
    }
    button.ariaDisabled = null;
  }

  const node = h("form.fields", { onsubmit: join }, choice, h(".link-box", name, button), problem);
  return { node, draw };
}

/** @param {Page.Session} session */
export async function lobby(session, askFor) {
  const heading = h("h2");
  const form = joinForm(session);
  const seats = h("ol.lobby-seats");
  const lapses = h("small");
  let drawn;

  /** @param {Api.SeatView} seat */
  function row(seat, at) {
    const offer = (label, act) =>
      session.yours.length > 0 && h("button.plain", { onclick: () => act(session, at) }, label);
    const isConnected = session.connected.includes(at);
    const points = session.table.head_starts[at];
    let state = isConnected ? msg("Connected") : msg("Not connected");
    if (session.yours.includes(at)) state = msg("You");
    else if (seat.bot) state = msg("Bot");
    return h(
      "li",
      seatMarker(at),
      seat.open ? h("em.name", msg("Open seat")) : h("bdi.name", seat.name),
      points > 0 && h("small", msg("Head start {points}", { points })),
      !seat.open && h("small", state),
      seat.open && offer(msg("Seat a bot"), seatABot),
      session.table.reopenable.includes(at) && offer(msg("Open it again"), reopen),
      !isConnected &&
        !seat.bot &&
        !seat.open &&
        !session.yours.length &&
        h("button.plain", { onclick: () => askFor(at) }, msg("That’s me")),
    );
  }

  const terms = session.table.coaching
    ? msg("Coaching is on: everybody can see hints and win chances.")
    : msg("Hints and the review open when the game ends.");
  const realDice =
    session.table.dice.source === "real" &&
    h("p.caveat", msg("This table uses real dice: you throw your own, and tap them in."));
  const slow =
    session.table.slow &&
    h("p.caveat", msg("This is a slow game: close the page, and come back when you like."));
  return {
    node: h(
      ".lobby",
      h("section.paper", heading, slow, realDice, form.node, seats, h("small", terms)),
      h("section.paper", h("h2", msg("Invite friends")), await invitation(session), lapses),
    ),
    draw() {
      const { table, yours, connected } = session;
      const open = table.seats.filter((seat) => seat.open).length;
      const state = JSON.stringify([table.seats, yours, connected, table.lapses, table.reopenable]);
      if (state === drawn) return;
      drawn = state;
      heading.textContent = yours.length
        ? plural("Waiting for {count} player", "Waiting for {count} players", open)
        : msg("Take a seat");
      if (table.lapses) {
        const when = dayAndTime(table.lapses);
        lapses.textContent = msg("If nobody else joins, this link lapses on {when}.", { when });
      }
      form.node.hidden = yours.length > 0;
      form.draw();
      fill(seats, table.seats.map(row));
    },
  };
}
