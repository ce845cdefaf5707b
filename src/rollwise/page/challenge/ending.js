// What a challenge's ending has in place of the sentence on luck, and of Rematch.

import { call } from "../lib/api.js";
import { dayOf } from "../lib/dates.js";
import { fill, h } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { shareButton } from "../share/button.js";
import { iconLink } from "../ui/icons.js";
import { challengeAddress } from "./address.js";
import { sharedOutcome } from "./sharing.js";

/** A finished try leads on to the card of a friend who sent a link, or else to Share. */
export const onward = (id, sender, share) =>
  h(
    ".row.even",
    shareButton(share, sender ? "button" : "button.main.big"),
    sender &&
      iconLink("a.button.main.big", `/t/${id}/compare?with=${sender}`, "people", msg("Compare")),
  );

/**
 * @param {Page.Table} table
 * @param {HTMLElement} middle
 * @param {HTMLElement} buttons
 */
export async function fillEnding({ id, game, rules, dice, seats, has_solver }, middle, buttons) {
  const asked = call("challenge_outcome", { id, today: dayOf() });
  const scoreboard = challengeAddress(await loadGame(game), rules, dice.code, seats[0].name);

  function drawButtons(/** @type {Api.Sender} */ sender = null) {
    fill(
      buttons,
      h(
        ".row.even",
        has_solver && iconLink("a.button.plain", `/t/${id}/review`, "chart", msg("Review")),
        iconLink("a.button.plain", scoreboard, "cup", msg("Scoreboard")),
      ),
      onward(id, sender?.key, async () => sharedOutcome(await asked)),
    );
  }

  const words = h(".account-words", h("p.working", msg("Working it out…")));
  fill(middle, words);
  drawButtons();
  try {
    const { sentences, sender } = await asked;
    fill(words, h("p", joined(sentences))).hidden = !sentences.length;
    announce(joined(sentences));
    if (sender) drawButtons(sender);
  } catch (error) {
    fill(words, h("p", error.message));
  }
}
