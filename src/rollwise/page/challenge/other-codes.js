// The way to a challenge that is not the day's: a new code, a typed one, a pasted link, or a recent one.

import { call, failure } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { navigate } from "../lib/router.js";
import { fold, wideField } from "../ui/fields.js";
import { savingForm } from "../ui/saving-form.js";
import { challengeAddress } from "./address.js";

/** Six letters and digits that cannot be mistaken for each other. */
function newCode() {
  const letters = "23456789abcdefghjkmnpqrstuvwxyz";
  const drawn = crypto.getRandomValues(new Uint8Array(6));
  return [...drawn].map((byte) => letters[byte % letters.length]).join("");
}

/**
 * @param {Page.Game[]} games
 * @param {Api.ScoreboardView} shown A new code keeps its game and rules.
 * @param {Api.ChallengeView[]} recent
 */
export function otherCodes(games, shown, recent) {
  const addressOf = (/** @type {Api.ChallengeView} */ { game, rules }, code) =>
    challengeAddress(
      games.find(({ name }) => name === game),
      rules,
      code,
    );
  const typed = wideField("code", msg("A code, or a friend’s link"), "", {
    autocapitalize: "off",
    spellcheck: "false",
  });

  async function open() {
    const text = typed.value;
    if (!text) throw failure(422, msg("Type a code, or paste a link."), "code");
    const scoreboard = text.match(/\/challenge\/\w+\?\S+/)?.[0];
    const isLink = /rw_|:\/\//.test(text);
    const link = `/challenge?${new URLSearchParams({ link: text.match(/rw_[\w-]*/)?.[0] ?? text })}`;
    if (scoreboard || isLink) return navigate(scoreboard ?? link);
    // Asked first, so that a slip is shown under the field.
    await call("challenge", { code: text, game: shown.game, rules: JSON.stringify(shown.rules) });
    return navigate(addressOf(shown, text));
  }

  const item = (/** @type {Api.ChallengeView} */ each) =>
    h("a.button", { href: addressOf(each, each.code) }, joined([each.title, each.code], " · "));
  const others = recent.filter(({ code, title }) => code !== shown.code || title !== shown.title);
  return h(
    ".paper.other-codes",
    fold(
      msg("Other dice"),
      msg("For a class, or a rematch with a friend"),
      h("button", { onclick: () => navigate(addressOf(shown, newCode())) }, msg("New challenge")),
      savingForm(typed.node, msg("Open"), open),
      others.length > 0 && h(".row", others.map(item)),
    ),
  );
}
