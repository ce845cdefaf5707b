// The screen of a table: the game's own board, and the controls that all games share.

import { diceName } from "../challenge/address.js";
import { disabledBecause, h, openDialogs, set, useStyle } from "../lib/dom.js";
import { loadGame, ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { announce, showingErrors, toast } from "../lib/notices.js";
import { navigate, setTitle } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { tableCoach } from "../table/coach.js";
import { openEnding, openedEnding } from "../table/ending.js";
import { tallyWords } from "../table/evening.js";
import { addEntropy, noteSeen } from "../table/fairness.js";
import { lobby } from "../table/lobby.js";
import { turnLog } from "../table/log.js";
import { openMenu } from "../table/menu.js";
import { moveQueue } from "../table/move-queue.js";
import { mendName } from "../table/names.js";
import { loadTable, withOwnSeats } from "../table/seats.js";
import { Session } from "../table/session.js";
import { undoButtons } from "../table/undo.js";
import { waitingNote } from "../table/waiting.js";
import { bar } from "../ui/bar.js";
import { boardArea, caption } from "../ui/board.js";
import { howToPlayButton } from "../ui/how-to-play.js";
import { iconButton } from "../ui/icons.js";
import { turnOf } from "../ui/phrases.js";
import { attentionNote, titleWithNote } from "../ui/seat-news.js";

useStyle(import.meta.url);

/** The kinds of event that may change which seats this browser plays. */
const SEAT_CHANGES = ["join", "leave", "back"];

/** @param {Page.Session} session */
function turnWords(session) {
  const { table } = session;
  if (table.status === "lobby") return "";
  if (table.status === "paused") return msg("Paused until a player is back");
  if (table.over) return table.result;
  const you = session.yourTurn && session.isYou(table.to_move);
  return you ? msg("Your turn") : turnOf(table.seats[table.to_move].name);
}

/** @param {Page.Session} session */
function opening({ table, yourTurn }) {
  if (!yourTurn) return "";
  return table.dice.source === "real"
    ? msg("Throw, and tap in every throw.")
    : msg("Press Roll to begin.");
}

/**
 * Why no move can be made just now.
 * @param {Page.Session} session
 */
function whyNot({ table, yours, yourTurn, settled }) {
  if (table.over) return msg("The game is over.");
  if (!yours.length) return msg("You are watching this game.");
  if (yours.every((seat) => table.seats[seat].away)) return msg("A bot is playing your seat.");
  if (!yourTurn) return msg("It is {name}’s turn.", { name: table.seats[table.to_move]?.name });
  return settled ? msg("Your last move is being saved.") : msg("Wait for the dice to land.");
}

/** @param {Page.Visit<Api.PlayerTableView>} visit */
export default async function tableScreen({ params: [id], preloaded, signal }) {
  const session = new Session(preloaded ?? (await loadTable(id, signal)));
  noteSeen(session.table);
  const game = await loadGame(session.table.game);
  if (session.table.dice.source === "totals")
    return (await import("../book/totals-game.js")).totalsScreen(session);
  if (session.table.pad) return (await import("../pad/pad.js")).padScreen(session, game, signal);
  const { title } = session.table;
  const realDice = session.table.dice.source === "real";
  const words = caption();
  const moves = moveQueue(session, changed, signal);
  const showResult = (options) => openEnding(session, moves.undo, options);
  const board = (await game.loadBoard()).board({
    caption: words.node,
    signal,
    play: moves.play,
    hurry: () => session.hurry(),
    showResult: () => showResult(),
  });
  const note = waitingNote(session, signal);
  const mayWait = session.table.status === "lobby" || session.table.reopenable.length > 0;
  const waitingRoom = mayWait ? await lobby(session, note.askFor) : null;
  const coach = tableCoach(session, game, board, changed);
  const log = turnLog(session);
  const tally = tallyWords(session, changed, signal);
  const hint = iconButton("hint", msg("Hint"), showingErrors(coach.hint), "A");
  const undo = undoButtons(session, moves, () => whyNot(session));
  const area = boardArea(game, board.node, waitingRoom?.node);
  const subtitle = h("span");
  const reloadSeats = showingErrors(async () => session.answered(await withOwnSeats(id, signal)));
  let animating = false;
  words.node.prepend(coach.node);

  const isReady = () => session.settled && !moves.pending;

  /** @type {(table: Page.Table) => Page.BoardView} */
  function viewOf(table) {
    const queued = moves.typesAhead && !isReady() && session.isYourTurn(session.newest);
    const active = session.yourTurn && (isReady() || queued);
    return {
      ...table,
      live: true,
      active,
      queued,
      whyNot: active ? "" : whyNot(session),
      yourTurn: session.yourTurn,
      realDice,
      connected: table.online ? [...session.connected, ...session.yours] : null,
      chances: coach.chances(),
    };
  }

  function whyNoHint() {
    if (!(isReady() && session.yourTurn)) return whyNot(session);
    return session.table.legal.length < 2 && msg("There is only one move, so nothing to advise.");
  }

  function changed() {
    if (signal.aborted) return;
    const { table, yours, yourTurn, guests } = session;
    const waiting = table.status === "lobby";
    const away = table.seats.map((seat) => seat.away);
    setTitle(
      titleWithNote(attentionNote({ ...table, yours, guests, away, your_turn: yourTurn }), title),
    );
    const terms = [
      !yours.length && !waiting && msg("Watching"),
      table.dice.code ? diceName(table.dice.code) : tally(),
      table.coaching && table.has_solver && msg("Coach on"),
      realDice && msg("Real dice"),
      ruleNotes(table),
    ];
    subtitle.textContent = joined(terms, " · ");
    const hasHints = game.has_choices && table.has_solver && table.coach_open && !table.dice.code;
    hint.hidden = !hasHints || !yours.length || waiting;
    const hasUndo = (game.has_choices || realDice) && !table.dice.code;
    undo.draw(yours.length > 0 && !waiting && hasUndo);
    set(hint, disabledBecause(whyNoHint()));
    board.node.hidden = waiting;
    if (waitingRoom) waitingRoom.node.hidden = !waiting;
    const notes = waiting ? waitingRoom.node : words.node;
    if (note.node.parentNode !== notes) notes.prepend(note.node);
    note.draw();
    note.followUp(reloadSeats);
    if (waiting) return waitingRoom.draw();
    words.show(table.to_move, turnWords(session), table.event?.text ?? opening(session));
    if (!animating) board.draw(viewOf(table));
  }

  /** @param {Page.Table} next */
  async function animate(next, tempo) {
    changed();
    animating = true;
    if (tempo && next.event.dice.length) sound("throw");
    await board.animate(viewOf(next), tempo);
    animating = false;
  }

  /** @type {(table: Page.Table, previous: Page.Table) => Promise<void>} */
  async function arrived(table, previous) {
    changed();
    noteSeen(table);
    log.add(table, previous);
    coach.arrived(table, previous);
    const newTurn = table.to_move !== previous.to_move;
    announce(joined([table.event.text, newTurn && turnWords(session)]));
    if (newTurn && session.yourTurn && !session.yours.includes(previous.to_move)) sound("turn");
    const skipped = table.version > previous.version + 1;
    if (table.online && (skipped || SEAT_CHANGES.includes(table.event.kind))) reloadSeats();
    const ending = openedEnding();
    if (!table.over) ending?.close();
    else if (!previous.over) {
      await sleep(500);
      const due = !signal.aborted && session.table.over && !openedEnding();
      if (due) showResult({ justNow: true });
    } else if (table.event.kind === "rematch" && !session.yours.includes(table.event.seat)) {
      ending?.close();
      if (openDialogs().length) toast(table.event.text);
      else showResult();
    }
  }

  /** A player's panel mends their name, unless it is a button that shows their card. */
  function mendTappedName({ target }) {
    const panel = target.closest("div.player-panel .who")?.parentNode;
    if (panel) mendName(session, [...panel.parentNode.children].indexOf(panel));
  }

  function gone() {
    // A lobby may have expired. Opening its address again shows the explanation.
    if (session.table.status === "lobby") return navigate(location.pathname, { replace: true });
    navigate("/", { replace: true });
    toast(msg("That game was deleted."));
  }

  const logButton = iconButton("log", msg("Log of turns"), log.open, "L");
  logButton.classList.add("log-button");
  return {
    title,
    bar: bar({
      title,
      subtitle,
      tools: [
        hint,
        ...undo.nodes,
        logButton,
        howToPlayButton(game, () => session.table.rules),
        iconButton("menu", msg("Menu"), () => openMenu(session, log), "M"),
      ],
    }),
    content: h(".table", { onclick: mendTappedName }, area, log.node),
    shown() {
      session.start({ animate, arrived, changed, gone }, signal);
      addEventListener("settings", changed, { signal });
      changed();
      addEntropy(session);
      if (session.table.over) showResult();
    },
  };
}
