// The end of a game, for the people at the table. It fits a small phone with no scrolling, so all
// that is for one reader alone is in the review or the menu.

import { call, download, onDevice, orNull } from "../lib/api.js";
import { fill, h, openDialogs, range, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { between, mayAnimate, runAnimation } from "../lib/motion.js";
import { announce, showingErrors } from "../lib/notices.js";
import { navigate } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { shareButton } from "../share/button.js";
import { openDialog } from "../ui/dialog.js";
import { icon, iconButton, iconLink, seatMarker } from "../ui/icons.js";
import { followTally } from "./evening.js";
import { finalScores, ranked } from "./scores.js";

useStyle(import.meta.url);

const button = (selector, act, picture, label) =>
  h(selector, { onclick: showingErrors(act) }, icon(picture), label);

/** The dialog with the result, if it is open. */
export const openedEnding = () => openDialogs().find((dialog) => dialog.matches(".ending"));

/**
 * The one sentence on luck and play: about the best placed of this device's players, or for a
 * watcher about the winner. It is left out where luck cannot be told from play, as on most pads.
 * @param {Page.Session} session
 */
function luckAndPlay(session) {
  const { table, yours, id } = session;
  if (!table.has_solver) return null;
  const seat = ranked(table).find((at) => yours.includes(at)) ?? ranked(table)[0];
  const working = !table.pad && h("p.working", msg("Telling luck from play…"));
  const node = h(".account-words", { hidden: !working }, working);

  function show(sentence) {
    fill(node, h("p", sentence)).hidden = !sentence;
    if (sentence) announce(sentence);
  }

  call("accounts", { id }).then(
    ({ seats }) => show(session.isYou(seat) ? seats[seat].brief_you : seats[seat].brief),
    (error) => show(error.message),
  );
  return node;
}

/** @param {Page.Session} session */
function newRecords({ id, yours }) {
  const node = h("ul.new-records", { hidden: true });

  async function load() {
    const records = (await orNull(call("new_records", { id }))) ?? [];
    const items = records.map(({ sentence }) => h("li", sentence));
    fill(node, items).hidden = !items.length;
    for (const { sentence } of records) announce(sentence);
  }

  if (yours.length) load();
  return node;
}

/**
 * The review and the card, and below them Share and Rematch.
 * @param {Page.Session} session
 * @param {() => string[]} news
 */
function whatNext(session, news) {
  const { table, yours, id } = session;

  async function rematch() {
    const next = await call("rematch", { id });
    if (openedEnding()) navigate(`/t/${next.id}`, { preloaded: next });
  }

  const rematchWords = table.rematch ? msg("Go to the rematch") : msg("Rematch");
  const again = table.seats.length > 1 ? rematchWords : msg("Play again");
  const lookBack = [
    table.has_solver && iconLink("a.button.plain", `/t/${id}/review`, "chart", msg("Review")),
    table.scene.cards &&
      button("button.plain", () => openedEnding().close(), "log", msg("Score card")),
    table.game === "race" &&
      button("button.plain", () => download("text_record", { id }), "download", msg("Record")),
  ];
  const onward = [
    shareButton(async () => (await import("../share/game.js")).sharedGame(table, news())),
    yours.length
      ? button("button.main.big", rematch, "again", again)
      : table.rematch && iconLink("a.button.main.big", `/t/${table.rematch}`, "again", again),
  ];
  return [
    table.event?.kind === "rematch" && h("p.caveat", table.event.text),
    h(".row.even", lookBack),
    h(".row.even", onward),
  ];
}

async function fillChallengeEnding(/** @type {Page.Table} */ table, middle, buttons) {
  const { fillEnding } = await import("../challenge/ending.js");
  await fillEnding(table, middle, buttons);
}

/** Many players, long names or much news are set more tightly, whenever they arrive. */
function keepFitting(dialog) {
  const body = dialog.querySelector(".dialog-body");
  const overflows = () => body.scrollHeight > body.clientHeight;

  function fit() {
    dialog.classList.remove("tight", "tighter");
    if (overflows()) dialog.classList.add("tight");
    // The home page makes the same offer.
    if (overflows()) body.querySelector(".app-notice")?.remove();
    if (overflows()) dialog.classList.add("tighter");
  }

  new MutationObserver(fit).observe(body, { childList: true, subtree: true });
  addEventListener("resize", fit);
  dialog.addEventListener("close", () => removeEventListener("resize", fit));
  fit();
}

/** Below the result, and above the buttons, which then stay where they are. */
async function offerToInstall(dialog) {
  // With no network the module may be missing, and the offer can wait.
  const app = await import("../app/install.js").catch(() => null);
  const offer = dialog.open && app?.firstInstallOffer();
  if (offer) dialog.querySelector(".what-next").before(offer);
}

function confetti(dialog) {
  if (!mayAnimate(1)) return;
  const pieces = range(36).map((at) => seatMarker(at % 8));
  const shower = h(".confetti", pieces);
  dialog.append(shower);
  const falls = pieces.map((piece) => {
    const x = between(0, 100);
    const frames = {
      translate: [`${x}vw -5vh`, `${x + between(-12, 12)}vw 105vh`],
      rotate: ["0deg", `${between(-700, 700)}deg`],
    };
    return runAnimation(piece, frames, between(1400, 2400), {
      delay: between(0, 500),
      easing: "ease-in",
    });
  });
  Promise.all(falls).then(() => shower.remove());
}

/** @param {Page.Session} session */
export function openEnding(session, undo, { justNow = false } = {}) {
  const { table, yours } = session;
  const scores = table.seats.length > 1 && finalScores(session);
  const [tally, records] = [h(".evening", { hidden: true }), newRecords(session)];
  const news = () => [...tally.children, ...records.children].map((each) => each.textContent);
  const [middle, buttons] = [h(".ending-middle"), h(".what-next")];
  const dialog = openDialog(table.result, scores, tally, records, middle, buttons);
  dialog.classList.add("ending");

  if (table.dice.code) fillChallengeEnding(table, middle, buttons);
  else {
    fill(middle, luckAndPlay(session));
    fill(buttons, whatNext(session, news));
  }

  function takeBack() {
    dialog.close();
    undo();
  }

  if (yours.includes(table.undo))
    dialog.querySelector("h2").before(iconButton("undo", msg("Take the last move back"), takeBack));
  if (scores && yours.length && !table.dice.code) followTally(session, tally, scores, dialog);
  keepFitting(dialog);
  if (!justNow) return;
  if (onDevice) offerToInstall(dialog);
  const won = table.target_met ?? table.winners.some((seat) => yours.includes(seat));
  sound(won ? "win" : "loss");
  if (won) confetti(dialog);
}
