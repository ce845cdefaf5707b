// A table: the game's own board, with all that the three games share around it.

import { get, post } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { sleep } from "../lib/motion.js";
import { announce, guarded, toast } from "../lib/notices.js";
import { navigate, setTitle } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { tableCoach } from "../table/coach.js";
import { openEnding } from "../table/ending.js";
import { addEntropy, witness } from "../table/fairness.js";
import { lobby } from "../table/lobby.js";
import { turnLog } from "../table/log.js";
import { openMenu } from "../table/menu.js";
import { Session } from "../table/session.js";
import { standInNote } from "../table/standin.js";
import { bar } from "../ui/bar.js";
import { caption, stage } from "../ui/board.js";
import { confirmed } from "../ui/dialog.js";
import { howButton } from "../ui/how.js";
import { iconButton } from "../ui/icons.js";
import { askForDice } from "../ui/pad.js";

useStyle(import.meta.url);

/** The table, with any seats that a `#seat=` link or a terminal game has for this browser. */
async function arrive(id) {
  const path = `/tables/${id}`;
  const token = location.hash.match(/^#seat=([\w-]+)$/)?.[1];
  if (token) history.replaceState(null, "", location.pathname);
  const claimed = token && (await guarded(post)(`${path}/claim`, {}, { token }));
  const table = claimed || (await get(path));
  return table.claimable ? post(`${path}/claim`) : table;
}

function turnWords(session) {
  const { table } = session;
  if (table.status === "lobby") return "";
  if (table.status === "paused") return "Paused until a player is back";
  if (table.over) return table.result;
  const you = session.yourTurn && session.isYou(table.to_move);
  return you ? "Your turn" : `${table.seats[table.to_move].name}’s turn`;
}

function opening({ table, yourTurn }) {
  if (!yourTurn) return "";
  return table.dice.source === "real" ? "Throw, and tap in what you got." : "Press Roll to begin.";
}

export default async function tableScreen({ params: [id], carried, signal }) {
  const session = new Session(carried ?? (await arrive(id)));
  witness(session.table);
  const game = await loadGame(session.table.game);
  const words = caption();
  const board = (await game.loadBoard()).board({
    caption: words.node,
    signal,
    play: guarded(play),
    hurry: () => session.hurry(),
    showResult: () => openEnding(session),
  });
  const waitingRoom = session.table.status === "lobby" ? await lobby(session) : null;
  const coach = tableCoach(session, game, board, changed);
  const standIn = standInNote(session);
  const log = turnLog(session);
  const hint = iconButton("hint", "Hint", guarded(coach.hint), "A");
  const undo = iconButton(
    "undo",
    "Undo",
    guarded(() => session.undo()),
    "U",
  );
  const felt = stage(game, board.node, waitingRoom?.node);
  const subtitle = h("span");
  let animating = false;
  words.node.prepend(standIn.node, coach.node);

  async function play(move, dice) {
    const { table } = session;
    const caution = table.cautions[move];
    if (caution && !(await confirmed("Are you sure?", caution, "Yes, do it", "Go back"))) return;
    const toAsk = table.dice.source === "real" && !dice && table.throws[move];
    const thrown = toAsk ? await askForDice(toAsk) : dice;
    if (thrown !== null && session.table.steps === table.steps) await session.play(move, thrown);
  }

  const viewOf = (table) => ({
    ...table,
    active: session.settled && session.yourTurn,
    yourTurn: session.yourTurn,
    realDice: table.dice.source === "real",
    connected: table.online ? [...session.connected, ...session.yours] : null,
    chances: coach.chances(),
  });

  function changed() {
    if (signal.aborted) return;
    const { table, yours, settled, yourTurn } = session;
    const waiting = table.status === "lobby";
    setTitle(table.online && yourTurn ? `● Your turn · ${game.title}` : game.title);
    const terms = [!yours.length && !waiting && "Watching", table.coaching && "Coach on"];
    subtitle.textContent = [...terms, table.variant].filter(Boolean).join(" · ");
    hint.hidden = Boolean(game.luckOnly) || !table.coach_open || !yours.length || waiting;
    hint.ariaDisabled = !(settled && yourTurn && table.legal.length > 1);
    undo.hidden = !yours.length || waiting || (game.luckOnly && table.dice.source !== "real");
    undo.ariaDisabled = !(settled && yours.includes(table.undo));
    board.node.hidden = waiting;
    if (waitingRoom) waitingRoom.node.hidden = !waiting;
    if (waiting) return waitingRoom.draw();
    standIn.draw();
    words.show(table.to_move, turnWords(session), table.event?.text ?? opening(session));
    if (!animating) board.draw(viewOf(table));
  }

  async function animate(next, tempo) {
    changed();
    animating = true;
    if (tempo && next.event.dice.length) sound("throw");
    await board.animate(viewOf(next), tempo);
    animating = false;
  }

  async function arrived(table, previous) {
    changed();
    witness(table);
    log.add(table, previous);
    coach.arrived(table, previous);
    const newTurn = table.to_move !== previous.to_move;
    announce(`${table.event.text} ${newTurn ? turnWords(session) : ""}`);
    if (newTurn && session.yourTurn && !session.yours.includes(previous.to_move)) sound("turn");
    if (table.event.kind === "rematch" && table.online) navigate(`/t/${table.rematch}`);
    else if (table.over && !previous.over) {
      await sleep(500);
      if (!signal.aborted && !document.querySelector(".ending"))
        openEnding(session, { justNow: true });
    }
  }

  function gone() {
    navigate("/", { replace: true });
    toast("That game was deleted.");
  }

  const logButton = iconButton("log", "Log of turns", log.open, "L");
  logButton.classList.add("log-button");
  return {
    title: game.title,
    bar: bar({
      title: game.title,
      subtitle,
      tools: [
        hint,
        undo,
        logButton,
        howButton(game, () => session.table.rules),
        iconButton("menu", "Menu", () => openMenu(session, log), "M"),
      ],
    }),
    content: h(".table", felt, log.node),
    shown() {
      session.start({ animate, arrived, changed, gone }, signal);
      addEventListener("settings", changed, { signal });
      changed();
      addEntropy(session);
      if (session.table.over) openEnding(session);
    },
  };
}
