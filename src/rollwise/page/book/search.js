// The history's search: by person, game, period and note.

import { call, orNull } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { fold, selectField, textField } from "../ui/fields.js";
import { periodField } from "./filters.js";

/** Milliseconds to wait for more typing. */
const TYPING = 250;

/**
 * @param {URLSearchParams} query
 * @param {Page.Game[]} games
 */
export function historySearch(query, games, onchange) {
  const titles = games.flatMap(({ name, title, rule_sets }) =>
    rule_sets.length ? rule_sets.map((each) => [each.name, each.label]) : [[name, title]],
  );
  const game = selectField(
    msg("Game"),
    [["", msg("All games")], ...titles],
    query.get("game"),
    onchange,
  );
  const period = periodField(query, "all", onchange);
  const note = textField(msg("In the note"), query.get("note"), { type: "search", maxlength: 500 });
  const playerPlace = h("div");
  let [player, timer] = [query.get("player") ?? "", 0];

  function drawPlayers(names) {
    const options = [...new Set([...names, player].filter(Boolean))].map((name) => [name, name]);
    const choose = (name) => {
      player = name;
      onchange();
    };
    fill(
      playerPlace,
      selectField(msg("Player"), [["", msg("Anybody")], ...options], player, choose).node,
    );
  }

  note.node.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(onchange, TYPING);
  };
  const fields = h(".filters", playerPlace, game.node, period.node, note.node);
  const node = fold(msg("Search"), null, fields, period.days);
  node.ontoggle = async () => {
    const people = node.open && (await orNull(call("people")));
    if (people) drawPlayers(people.map(({ name }) => name).sort((a, b) => a.localeCompare(b)));
  };
  const search = {
    node,
    /** For a request. */
    get value() {
      return {
        ...period.value,
        player: player || null,
        game: game.value || null,
        note: note.value || null,
      };
    },
    /** For the address. */
    get chosen() {
      return {
        ...(period.chosen.period !== "all" && period.chosen),
        player,
        game: game.value,
        note: note.value,
      };
    },
    get isOn() {
      return Object.values(search.value).some(Boolean);
    },
  };
  drawPlayers([]);
  node.open = search.isOn;
  return search;
}
