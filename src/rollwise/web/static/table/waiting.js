// Why the table is waiting, and what can be done: seats asked for, taken back or handed to a bot.

import { fill, h } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";
import { announce, showingErrors, toast } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { openDialog } from "../ui/dialog.js";
import { ownToken } from "./seats.js";

/** A bot that has not moved after so many seconds is solving the game, and the note says so. */
const SLOW_BOT = 3;

/** Whether so many seconds have passed since a subject was first asked about. */
function countdown(onEnd) {
  let watched;
  let ended = false;
  let timer;
  return (subject, seconds) => {
    if (subject === watched) return ended;
    watched = subject;
    ended = false;
    clearTimeout(timer);
    if (seconds === null || seconds === undefined) return false;
    timer = setTimeout(() => {
      ended = true;
      onEnd();
    }, 1000 * seconds);
    return false;
  };
}

export function waitingNote(session, signal) {
  const node = h(".note", { hidden: true });
  const redraw = () => signal.aborted || draw();
  const [isIdle, isOverdue] = [countdown(redraw), countdown(redraw)];
  const request = (route) => showingErrors(() => session.request(route));
  const nameOf = (seat) => session.table.seats[seat].name;
  const pending = (kind) => session.requests.filter((each) => each.kind === kind);
  let shown;
  /** The seat that this browser has asked for, and the warning that it gave. */
  let askedFor = null;
  let warned = null;

  const askFor = showingErrors(async (seat) => {
    await session.request(`seats/${seat}/ask`, { token: ownToken(session.table) });
    askedFor = seat;
    draw();
  });

  const letBotPlay = showingErrors(async () => {
    await session.request(`seats/${session.table.to_move}/bot`);
    warned = pending("move")[0]?.id;
  });

  function chooseSeat(seats) {
    if (seats.length === 1) return askFor(seats[0]);
    const choice = (seat) => {
      const onclick = () => {
        dialog.close();
        askFor(seat);
      };
      return h("button", { onclick }, h("bdi.name", nameOf(seat)));
    };
    const dialog = openDialog(msg("Which seat is yours?"), h(".menu", seats.map(choice)));
  }

  function forWatcher({ seats, status }) {
    if (pending("seat").some(({ seat }) => seat === askedFor)) {
      return {
        text: msg("You asked for {name}’s seat. Another player has to agree.", {
          name: nameOf(askedFor),
        }),
      };
    }
    const absent = [...seats.keys()].filter(
      (at) => seats[at].name && !seats[at].bot && !session.connected.includes(at),
    );
    if (!absent.length || status === "lobby") return null;
    const text =
      absent.length > 1
        ? msg("Some players are not connected.")
        : msg("{name} is not connected.", { name: nameOf(absent[0]) });
    return { text, actions: [[msg("That’s me"), () => chooseSeat(absent)]] };
  }

  function forPlayer(table, idle) {
    const [[asking], [warning]] = [pending("seat"), pending("move")];
    const overdue = isOverdue(warning?.id, warning?.seconds);
    const moving = table.status === "person" && warning?.seat === table.to_move;
    if (moving && session.yourTurn) {
      const text = plural(
        "The others are waiting. Move within {count} second, or a bot plays for you.",
        "The others are waiting. Move within {count} seconds, or a bot plays for you.",
        Math.ceil(warning.seconds),
      );
      return { text, key: warning.id, urgent: true };
    }
    if (asking) {
      const answer = (word) => request(`requests/${asking.id}/${word}`);
      const text = msg("Somebody asks to play as {name}.", { name: nameOf(asking.seat) });
      const actions = [
        [msg("No"), answer("refuse")],
        [msg("Allow"), answer("grant")],
      ];
      return { text, key: asking.id, actions };
    }
    if (session.yours.some((seat) => table.seats[seat].away)) {
      const actions = [[msg("Take my seat back"), request("back")]];
      return { text: msg("A bot is playing your seat."), actions };
    }
    if (moving && overdue && warned === warning.id) {
      warned = null;
      letBotPlay();
    }
    if (moving && !overdue) {
      return {
        text: msg("{name} has been warned, and has a little time to move.", {
          name: nameOf(table.to_move),
        }),
      };
    }
    if (!idle || table.status !== "person" || session.yourTurn) return null;
    const text = msg("{name} has not moved for a while.", { name: nameOf(table.to_move) });
    return { text, actions: [[msg("Let a bot play"), letBotPlay]] };
  }

  function current() {
    const { table, yours } = session;
    const idle = isIdle(table, table.status === "bot" ? SLOW_BOT : table.idle_in);
    const own = table.online && !table.over && (yours.length ? forPlayer : forWatcher)(table, idle);
    if (own) return own;
    if (!(idle && table.status === "bot" && session.settled)) return {};
    return { text: msg("The bot is working this game out. It will be quicker after this.") };
  }

  function draw() {
    const { text, key = text, actions = [], urgent } = current();
    if (key === shown) return;
    shown = key;
    node.hidden = !text;
    if (!text) return;
    const action = ([label, onclick]) => h("button.plain", { onclick }, label);
    fill(node, h("p", text), actions.map(action));
    announce(text);
    if (urgent) sound("turn");
  }

  /** Tell a watcher whose request is gone how it ended. */
  async function followUp(lookAgain) {
    if (askedFor === null || pending("seat").some(({ seat }) => seat === askedFor)) return;
    askedFor = null;
    await lookAgain();
    toast(
      session.yours.length
        ? msg("The seat is yours.")
        : msg("The table did not give you that seat."),
    );
  }

  return { node, draw, askFor, followUp };
}
