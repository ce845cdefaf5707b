// An online table before it starts: who is here, the link, and a way in.

import { fill, h } from "../lib/dom.js";
import { guarded, toast } from "../lib/notices.js";
import { recall, remember } from "../lib/saved.js";
import { counted } from "../lib/words.js";
import { token } from "../ui/icons.js";
import { freshEntropy, noteEntropy } from "./fairness.js";
import { invitation } from "./share.js";

const FULL = 409;

function joinForm(session) {
  const name = h("input", { "aria-label": "Your name", placeholder: "Your name", required: true });
  const problem = h("p.problem", { role: "alert" });
  const button = h("button.main", "Join");
  name.value = recall("name", "");

  async function join(event) {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = true;
    const entropy = freshEntropy();
    try {
      await session.request("join", { name: name.value, entropy });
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

  return h("form.fields", { onsubmit: join }, h(".link-box", name, button), problem);
}

export async function lobby(session) {
  const heading = h("h2");
  const form = joinForm(session);
  const seats = h("ol.lobby-seats");
  let drawn;

  function row(seat, at) {
    const toBot = guarded(() => session.request(`seats/${at}/bot`));
    let state = session.connected.includes(at) ? "Connected" : "Not connected";
    if (session.yours.includes(at)) state = "You";
    else if (seat.bot) state = "Bot";
    return h(
      "li",
      token(at),
      seat.open ? h("em.name", "Open seat") : h("bdi.name", seat.name),
      !seat.open && h("small", state),
      seat.open && session.yours.length > 0 && h("button.plain", { onclick: toBot }, "Seat a bot"),
    );
  }

  const terms = session.table.coaching
    ? "Coaching is on: everybody can see hints and win chances."
    : "Hints and the review open when the game ends.";
  return {
    node: h(
      ".lobby",
      h("section.paper", heading, form, seats, h("small", terms)),
      h("section.paper", h("h2", "Invite friends"), await invitation(session)),
    ),
    draw() {
      const { table, yours, connected } = session;
      const open = table.seats.filter((seat) => seat.open).length;
      const state = JSON.stringify([table.seats, yours, connected]);
      if (state === drawn) return;
      drawn = state;
      heading.textContent = yours.length ? `Waiting for ${counted(open, "player")}` : "Take a seat";
      form.hidden = yours.length > 0;
      fill(seats, table.seats.map(row));
    },
  };
}
