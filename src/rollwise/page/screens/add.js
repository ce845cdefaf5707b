// Adding a past game, of which only the totals are known.

import { noteField } from "../book/game-details.js";
import { call } from "../lib/api.js";
import { dayOf, startOn } from "../lib/dates.js";
import { h, useStyle } from "../lib/dom.js";
import { allGames, loadGame } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { navigate } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { dateField, fieldsOf, tabs } from "../ui/fields.js";
import { houseRules } from "../ui/house-rules.js";
import { savingForm } from "../ui/saving-form.js";
import { seating } from "../ui/seating.js";

useStyle(new URL("setup.js", import.meta.url).href);

/** @param {Page.Visit} visit */
export default async function addGame({ params: [name], signal }) {
  const [games, game] = await Promise.all([allGames(), loadGame(name)]);
  // Old games are often typed in one after another, with the same players and rules.
  const last = recall(`add:${name}`) ?? recall(`setup:${name}`, {});
  const seats = seating(game, last.seats, "", () => {}, { withTotals: true });
  const rules = await houseRules(game, last.rules ?? game.familiar_rules, {
    onChecked() {},
    signal,
  });
  const [date, note] = [dateField(msg("Date"), last.day ?? dayOf()), noteField()];

  async function add() {
    const started = startOn(date.value);
    if (!(await seats.confirmNames())) return;
    const totals = seats.value.map(({ name: player }, at) => ({
      name: player,
      total: seats.totals[at],
    }));
    try {
      const added = await call("add_game", {
        game: name,
        rules: rules.value,
        totals,
        date: started,
        note: note.value,
      });
      remember(`add:${name}`, { seats: seats.typed, rules: added.rules, day: date.value });
      await navigate(`/t/${added.id}`, { replace: true });
    } catch (error) {
      if (![seats, rules].some((part) => part.showIfOwn(error))) throw error;
    }
  }

  const links = games.map((each) => [`/add/${each.name}`, each.title, each.name === name]);
  const parts = [
    h(".paper", fieldsOf({ date }).node),
    rules.ruleSetNode && h(".paper", rules.ruleSetNode),
    h("section.paper", h("h2.eyebrow", msg("Players and totals")), seats.node),
    h(".paper", fieldsOf({ note, rules }).node),
  ];
  return {
    title: msg("Add a past game"),
    content: h(".page", tabs(msg("Game"), links), savingForm(parts, msg("Add the game"), add)),
  };
}
