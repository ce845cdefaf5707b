// The score pad for real dice: a column a player, as on paper.

import { knownClub } from "../club/known.js";
import { call, orNull } from "../lib/api.js";
import { disabledBecause, fill, h, openDialogs, set, useStyle } from "../lib/dom.js";
import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { announce, showingErrors, toast } from "../lib/notices.js";
import { navigate, reopen } from "../lib/router.js";
import { showRefused } from "../outbox/refused.js";
import { openEnding, openedEnding } from "../table/ending.js";
import { tallyWords } from "../table/evening.js";
import { turnLog } from "../table/log.js";
import { openMenu } from "../table/menu.js";
import { withOwnSeats } from "../table/seats.js";
import { bar } from "../ui/bar.js";
import { howToPlayButton } from "../ui/how-to-play.js";
import { iconButton } from "../ui/icons.js";
import { turnOf } from "../ui/phrases.js";
import { keepAwake } from "./awake.js";
import { askAboutExtras, cardSheet } from "./cards.js";
import { openCoach, winChances } from "./coach.js";
import { PadEntries } from "./entries.js";
import { outboxNote } from "./outbox-note.js";
import { openPlayers } from "./players.js";
import { turnSheet } from "./turns.js";
import { openUndo, whyNoUndo } from "./undo.js";

useStyle(import.meta.url);

const padKeys = () => [
  ["← ↑ ↓ →", msg("Choose a cell, which Enter opens")],
  ["A", msg("Ask the coach")],
  ["U", msg("Undo")],
  ["M", msg("Menu")],
];

/**
 * Whether a player who joined after the game ended has just completed their card.
 * @type {(table: Page.PadTable, previous: Page.PadTable) => boolean}
 */
const latecomerFinished = ({ scene, event }, previous) =>
  previous.scene.cards?.[event.seat]?.after_end && !scene.no_score.includes(event.seat);

/**
 * @param {Page.Session} session
 * @param {Page.Game} game
 */
export async function padScreen(session, game, signal) {
  const { title, id } = session.table;
  const entries = new PadEntries(session);
  /** @type {Page.Pad} */
  const pad = { session, game, entries, waiting: [], openPlayers: () => openPlayers(pad) };
  const note = outboxNote(pad);
  const sheet = session.table.scene.cards ? cardSheet(pad) : await turnSheet(pad);
  const chances = winChances(session, changed);
  const log = turnLog(session);
  const [tally, tallyLine] = [tallyWords(session, changed, signal), h("p.pad-tally")];
  const sign = knownClub() && (await import("../club/sign.js")).clubSign(signal, id);
  const subtitle = h("span");
  const showResult = (options) => openEnding(session, () => openUndo(pad), options);
  const result = iconButton("cup", msg("Result"), () => showResult());
  const coach = iconButton("hint", msg("Ask the coach"), () => openCoach(pad), "A");
  const undo = iconButton("undo", msg("Undo"), () => openUndo(pad), "U");
  const more = () => [
    ...(session.yours.length ? [["add", msg("Somebody joins or leaves"), pad.openPlayers]] : []),
    ...chances.menuItems(),
  ];
  let isResultDue = false;

  /** @param {Page.Table} table */
  function progressWords({ over, result, steps, seats, to_move }) {
    if (over) return result ?? msg("The result follows once it is saved");
    if (!steps && !pad.waiting.length && session.yours.length)
      return msg("Tap a cell to enter a turn");
    return turnOf(seats[to_move].name);
  }

  function changed() {
    if (signal.aborted) return;
    const { yours } = session;
    const { table } = entries;
    pad.waiting = entries.waiting;
    const terms = [!yours.length && msg("Watching"), progressWords(table), ruleNotes(table)];
    subtitle.textContent = joined(terms, " · ");
    result.hidden = !table.result;
    coach.hidden = table.over || !game.has_choices || !table.has_solver || !table.coach_open;
    undo.hidden = !yours.length;
    set(undo, disabledBecause(whyNoUndo(pad)));
    // The coach knows only the entries that the server has.
    const { areHeldUp } = entries;
    set(coach, disabledBecause(areHeldUp && msg("The waiting entries have to be saved first.")));
    note.draw();
    fill(tallyLine, tally()).hidden = !tally();
    sheet.draw(table, areHeldUp ? null : chances.now());
  }

  /** @type {(table: Page.PadTable, previous: Page.PadTable) => Promise<void>} */
  async function arrived(table, previous) {
    changed();
    log.add(table, previous);
    // An undo or redo may change a cell that is out of view, so it is shown in a toast.
    const { kind, move, text } = table.event;
    const isAfterEnd = move === "join" && table.over;
    (kind !== "move" || isAfterEnd ? toast : announce)(text);
    if (table.seats.length !== previous.seats.length) reloadSeats();
    // Another device may mend the pad while its result is open here.
    const isOutdated = Boolean(openedEnding()) && String(table.scores) !== String(previous.scores);
    if (!table.over || isOutdated) openedEnding()?.close();
    if (!previous.over || isOutdated || latecomerFinished(table, previous))
      isResultDue = table.over;
    if (kind === "move" && session.yours.length) await askAboutExtras(pad, table);
    // A correction that is still unsent may change the result.
    const isFinal = entries.table.result && session.table.version === session.newest.version;
    if (!(isResultDue && isFinal) || signal.aborted || openDialogs().length) return;
    isResultDue = false;
    showResult({ justNow: true });
  }

  const reloadSeats = showingErrors(async () => session.answered(await withOwnSeats(id, signal)));

  /** A merge can rewrite the log without making it longer, which the stream does not tell of. */
  async function reopenIfRewritten() {
    const now = await orNull(call("table", { id }));
    const { version, scene } = session.newest;
    const differs = now?.version <= version && JSON.stringify(now.scene) !== JSON.stringify(scene);
    if (differs && !entries.unsent.length && !signal.aborted) reopen();
  }

  /** @param {CustomEvent<string[]>} event */
  const onClubGames = ({ detail: ids }) => ids.includes(id) && reopenIfRewritten();

  async function gone() {
    const isRewritten = knownClub() && (await orNull(call("table", { id })));
    if (signal.aborted) return;
    if (isRewritten) return reopen();
    // Leaving a screen closes its dialogs, and one of them may list entries that were not saved.
    navigate("/", { replace: true }).then(showRefused);
    toast(msg("That game was deleted."));
  }

  const help = howToPlayButton(game, () => session.table.rules, padKeys());
  const menu = iconButton("menu", msg("Menu"), () => openMenu(session, log, more()), "M");
  return {
    title,
    bar: bar({ title, subtitle, tools: [result, coach, undo, help, menu] }),
    content: h(".table.pad", h(".pad-area", sheet.nodes, tallyLine, sign, note.node), log.node),
    /** @returns {Api.PlayerTableView} */
    resume: () => ({
      .../** @type {Page.PadTable} */ (session.newest),
      yours: session.yours,
      requests: [],
      claimable: false,
      guests: session.guests,
    }),
    shown() {
      session.start({ animate() {}, arrived, changed, gone }, signal);
      addEventListener("show-ending", () => session.table.over && showResult(), { signal });
      addEventListener("club-games", onClubGames, { signal });
      keepAwake(signal);
      entries.start(changed, signal);
    },
  };
}
