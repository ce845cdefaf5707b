// Training, for one player and one set of rules: their level, their usual errors, and links to
// practice and to the strategy.

import { call, orNull, retrying } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { allGames, loadGame, ruleNotes, rulesIn } from "../lib/games.js";
import { keptRules } from "../lib/kept-rules.js";
import { joined, msg } from "../lib/messages.js";
import { replaceAddress } from "../lib/router.js";
import { followStats, loadStats, pendingNote } from "../lib/stats.js";
import { recall, remember } from "../lib/storage.js";
import { trainingAddress } from "../training/address.js";
import { errorsCard } from "../training/errors.js";
import { levelCard } from "../training/level.js";
import { selectField } from "../ui/fields.js";
import { checkRules } from "../ui/how-to-play.js";
import { icon } from "../ui/icons.js";

useStyle(import.meta.url);

/**
 * An option of the "Game" menu.
 * @param {Page.Game} game
 * @param {Api.DescribedRules | Api.GroupStats} described
 * @param {Api.GroupStats} [group] The player's games under these rules, if there are any.
 */
const choiceOf = (game, described, group) => ({
  game,
  group,
  rules: described.rules,
  label: joined([described.title, ruleNotes(described)], " · "),
});

const checked = async (game, rules) =>
  choiceOf(game, await retrying(() => checkRules(game, rules)));

/**
 * A game's rule sets, then its named house rules, then the rules that were last set up here.
 * @param {Page.Game} game
 */
function knownRules(game) {
  const sets = game.rule_sets.length ? game.rule_sets.map(({ name }) => ({ rules: name })) : [{}];
  const own = [...keptRules(game), recall(`setup:${game.name}`, {}).rules].filter(Boolean);
  return Promise.all([...sets, ...own].map((rules) => orNull(checked(game, rules))));
}

async function linkedRules(name, query) {
  const game = await loadGame(name);
  return checked(game, rulesIn(query, game) ?? {});
}

const asOptions = (texts) => texts.map((text) => [text, text]);

/** @param {Page.Visit} visit */
export default async function train({ params: [gameName], query, signal }) {
  const games = (await allGames()).filter((game) => game.has_choices);
  const [first, linked, ...known] = await Promise.all([
    loadStats(),
    gameName ? linkedRules(gameName, query) : null,
    ...games.map(knownRules),
  ]);
  let { players } = first;
  const last = recall("train", {});
  const named = (name) => players.find((each) => each.name === name);
  let player = named(query.get("name")) ?? named(last.name) ?? named(recall("name")) ?? players[0];
  let label = linked?.label;
  const rulesField = h("div");
  const links = h(".training-ways");
  const cards = h(".training-cards");
  const pending = h("div", { role: "status" });

  const gameNamed = (name) => games.find((game) => game.name === name);

  /** The rules that the player has played come first: those with a level, the most played on top. */
  function choices() {
    const played = player?.groups
      .filter((group) => gameNamed(group.game) && !("target" in group.rules))
      .sort((a, b) => (b.level?.games ?? 0) - (a.level?.games ?? 0) || b.games - a.games)
      .map((group) => choiceOf(gameNamed(group.game), group, group));
    const all = [...(played ?? []), ...known.flat(), linked].filter(Boolean);
    return all.filter((each, at) => all.findIndex(({ label }) => label === each.label) === at);
  }

  async function showProgress(node, game, rules) {
    const asked = { game: game.name, rules, name: player?.name };
    const sentence = (await orNull(call("practice_progress", asked)))?.sentence;
    if (sentence) fill(node, sentence);
  }

  function draw() {
    const { game, rules, group } = choices().find((each) => each.label === label);
    const address = (screen, leak) => trainingAddress(screen, game, rules, player?.name, leak);
    const link = (selector, screen, picture, title, help) =>
      h(selector, { href: address(screen) }, icon(picture), h("span", title, help));
    const progress = h("small", msg("Five puzzles, two minutes"));
    const untrained = player?.groups.filter((each) => !gameNamed(each.game)) ?? [];
    if (!signal.aborted) replaceAddress(address("train"));
    fill(
      links,
      link("a.button.main", "practice", "again", msg("Practise"), progress),
      link(
        "a.button",
        "strategy",
        "log",
        msg("Strategy"),
        h("small", msg("On one page, to print")),
      ),
    );
    fill(
      cards,
      levelCard(group, untrained, game, player?.name),
      errorsCard(group, (leak) => address("practice", leak), game, signal),
    );
    showProgress(progress, game, rules);
  }

  /** Only what somebody chose is remembered, so that the first visit does not fix the game. */
  const rememberChoice = () => remember("train", { name: player?.name, label });

  function chooseRules(chosen) {
    label = chosen;
    rememberChoice();
    draw();
  }

  /** Show the rules of that label if the player plays them, and else their usual ones. */
  function openOn(wanted) {
    const all = choices();
    const isOffered = (each) => each.label === wanted && (each.group || !all[0].group);
    label ??= (all.find(isOffered) ?? all[0]).label;
    const labels = all.map((each) => each.label);
    fill(rulesField, selectField(msg("Game"), asOptions(labels), label, chooseRules).node);
    draw();
  }

  function choosePlayer(name) {
    const before = label;
    [player, label] = [named(name), null];
    openOn(before);
    rememberChoice();
  }

  /** @param {Api.StatsView} stats */
  function useStats(stats) {
    ({ players } = stats);
    player = named(player?.name);
    fill(pending, pendingNote(stats)).hidden = !stats.pending;
  }

  useStats(first);
  openOn(last.label);
  followStats(first, signal, (stats) => {
    useStats(stats);
    draw();
  });
  const names = players.map(({ name }) => name);
  const whose =
    names.length > 1 &&
    selectField(msg("Player"), asOptions(names), player.name, choosePlayer).node;
  return {
    title: msg("Training"),
    content: h(".page.training", h(".training-choice", whose, rulesField), links, pending, cards),
  };
}
