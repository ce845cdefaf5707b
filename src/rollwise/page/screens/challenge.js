// The day's game, or another challenge: a way in, the scoreboard and the calendar.

import { knownPeople, nameButtons } from "../book/known-people.js";
import { challengeAddress, diceName } from "../challenge/address.js";
import { calendar } from "../challenge/calendar.js";
import { onward } from "../challenge/ending.js";
import { otherCodes } from "../challenge/other-codes.js";
import { scoreboard } from "../challenge/scoreboard.js";
import { sharedOutcome } from "../challenge/sharing.js";
import { call, orNull, retrying } from "../lib/api.js";
import { dayOf } from "../lib/dates.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { allGames, loadGame, ruleNotes, rulesIn, withQuery } from "../lib/games.js";
import { keptRules } from "../lib/kept-rules.js";
import { joined, msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { navigate, replaceAddress } from "../lib/router.js";
import { selectField, wideField } from "../ui/fields.js";
import { savingForm } from "../ui/saving-form.js";

useStyle(import.meta.url);

const NAMES_OFFERED = 6;
/** How many of the latest games are watched for new tries: as many as a club has devices. */
const WATCHED = 100;

/**
 * The game, rules and code that an address means. A link is kept, and gives way to its challenge.
 * @param {Page.Visit} visit
 * @returns {Promise<{ game: Page.Game, rules?: Page.Rules, code?: string }>}
 */
async function meant({ params: [name], query }) {
  if (query.has("link")) {
    const sent = await retrying(() => call("open_link", { link: query.get("link") }));
    const game = await loadGame(sent.game);
    replaceAddress(challengeAddress(game, sent.rules, sent.code));
    return { ...sent, game };
  }
  const game = await loadGame(name ?? "yacht");
  return { game, rules: rulesIn(query, game) ?? game.familiar_rules, code: query.get("code") };
}

/**
 * Every game that has choices, by each of its rule sets. The same code serves them all.
 * @param {Page.Game[]} games
 * @param {Api.ScoreboardView} board
 */
function gameChoice(games, board, code, player) {
  const named = (/** @type {Page.Game} */ game) => [
    ...game.rule_sets.map(({ name, label }) => [{ rules: name }, label]),
    ...keptRules(game).map((rules) => [rules, rules.name]),
  ];
  const options = games
    .filter((game) => game.has_choices)
    .flatMap((game) =>
      (game.rule_sets.length ? named(game) : [[game.rules, game.title]]).map(([rules, label]) => [
        challengeAddress(game, rules, code),
        label,
      ]),
    );
  const game = games.find(({ name }) => name === board.game);
  const shown = challengeAddress(game, board.rules, code);
  if (!options.some(([address]) => address === shown))
    options.push([shown, joined([board.title, ruleNotes(board)], ", ")]);
  return selectField(msg("Game"), options, shown, (to) =>
    navigate(withQuery(to, { name: player() }), { replace: true }),
  ).node;
}

/** Milliseconds after the last key until the screen is shown for the name that was typed. */
const TYPING_PAUSE = 500;

/** @param {Page.Visit} visit */
export default async function challengeScreen(visit) {
  const { game, rules, code: given } = await meant(visit);
  const code = given ?? dayOf();
  /** Null leaves it to the history, which knows whose device this is. */
  let name = visit.query.get("name");
  const load = () =>
    call("challenge", { code, game: game.name, rules: JSON.stringify(rules), name });
  const loadDays = () => call("calendar", { name, today: dayOf(), month: code.slice(0, 7) });
  let [board, days, games, people] = await Promise.all([
    load(),
    loadDays(),
    allGames(),
    knownPeople(),
  ]);
  const [news, ways, results, month] = [h("p"), h("div"), h("div"), h("div")];

  let typing;
  const player = wideField("name", msg("Who plays?"), board.name, {
    onchange: showingErrors(changePlayer),
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => visit.signal.aborted || orNull(changePlayer()), TYPING_PAUSE);
    },
  });
  const offers = nameButtons(
    showingErrors((chosen) => {
      player.node.querySelector("input").value = chosen;
      return changePlayer();
    }),
  );
  const form = savingForm([player.node, offers.node], msg("Play"), play);
  const playButton = form.querySelector("button.main");

  async function changePlayer() {
    if (!player.value || player.value === board.name) return;
    name = player.value;
    const found = await Promise.all([load(), loadDays()]);
    if (name !== player.value || visit.signal.aborted) return;
    days = found[1];
    replaceAddress(challengeAddress(game, rules, given, name));
    draw(found[0]);
    drawMonth();
  }

  async function play() {
    // A name that was only just typed may have had its try. Then the button says so first.
    const wasOffered = playButton.textContent;
    await changePlayer();
    if (board.has_tried && !board.unfinished && playButton.textContent !== wasOffered) return;
    const table = await call("open_challenge", {
      game: game.name,
      rules,
      code,
      name: player.value,
    });
    if (!visit.signal.aborted) await navigate(`/t/${table.id}`, { preloaded: table });
  }

  /** Your own result, and the one whose link you opened. */
  function newsWords() {
    const { results, first_try: own, sender } = board;
    const told = results.filter(({ key }) => key === own?.id || key === sender);
    if (!told.length) return msg("Everybody gets the same dice. No hints, no undo, and one try.");
    return joined(
      told.map(({ name, shown_total: total }) =>
        msg("{name} scored {total} with these dice.", { name, total }),
      ),
    );
  }

  /** @param {Api.ScoreboardView} latest */
  function draw(latest) {
    board = latest;
    const { first_try: own, unfinished, has_tried } = board;
    const isDone = has_tried && !unfinished;
    fill(news, newsWords());
    playButton.textContent = unfinished
      ? msg("Resume")
      : isDone
        ? msg("Play again (it does not count)")
        : msg("Play");
    playButton.className = isDone ? "" : "main big";
    offers.draw(people, [board.name], NAMES_OFFERED);
    const share = async () =>
      sharedOutcome(await call("challenge_outcome", { id: own.id, today: dayOf() }));
    fill(ways, own?.over && onward(own.id, board.sender, share)).hidden = !own?.over;
    fill(results, scoreboard(board, game)).hidden = !results.firstChild;
  }

  function drawMonth() {
    const addressOf = (day, /** @type {Api.PlayedDay} */ played) =>
      played
        ? challengeAddress(
            games.find((each) => each.name === played.game),
            played.rules,
            day,
            name,
          )
        : challengeAddress(game, rules, day, name);
    fill(month, board.daily && calendar(days, code, addressOf)).hidden = !board.daily;
  }

  /** Asking who has begun or finished is cheap, and the scoreboard replays every game. */
  async function loadTries() {
    const latest = await call("history", { limit: WATCHED });
    return latest.filter((table) => table.challenge === code).map(({ id, over }) => [id, over]);
  }

  async function catchUp(latest) {
    tries = latest;
    const found = await orNull(load());
    if (found && tries === latest && found.name === board.name) draw(found);
  }

  let tries = await loadTries();
  draw(board);
  drawMonth();
  return {
    title: diceName(code),
    content: h(
      ".page.challenge",
      h(
        "section.paper",
        gameChoice(games, board, given, () => name),
        news,
        ways,
        form,
      ),
      results,
      month,
      otherCodes(games, board, days.recent),
    ),
    shown: () => keepFresh({ load: loadTries, shown: () => tries, draw: catchUp }, visit.signal),
  };
}
