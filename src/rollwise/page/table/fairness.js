// Checking that the server's dice were fair. Before the game, the server shows a hash of its secret
// seed (the commitment), and each player adds randomness (entropy). Afterwards it reveals the seed,
// and this recomputes every die.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { openDialog } from "../ui/dialog.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

const TABLES_KEPT = 100;

/**
 * What this browser saw of a table, as it is stored.
 * @typedef {object} Seen
 * @property {string} id
 * @property {string} commitment
 * @property {Record<number, string>} own The entropy that this browser added, by seat.
 * @property {string[]} [everybodys] Every seat's entropy at the first throw.
 * @property {Record<number, string>} [shown] The dice that were shown, by version.
 */

/** @type {(table: Pick<Page.Table, "id">) => Seen | undefined} */
const seenAt = (table) => recall("witnessed", []).find(({ id }) => id === table.id);

function save(seen) {
  const others = recall("witnessed", []).filter(({ id }) => id !== seen.id);
  remember("witnessed", [seen, ...others].slice(0, TABLES_KEPT));
}

/**
 * Remember the commitment and the dice as this browser first saw them. If the game was already
 * over, that would prove nothing, so nothing is stored.
 * @param {Page.Table & Partial<Pick<Api.PlayerTableView, "yours">>} table
 */
export function noteSeen(table) {
  const { id, dice, version, steps, event, over } = table;
  const first = !over && dice.commitment && { id, commitment: dice.commitment, own: {} };
  /** @type {Seen} */
  const seen = seenAt(table) ?? first;
  if (!seen) return;
  if (steps && !over) seen.everybodys ??= dice.entropy;
  if (event?.dice.length) seen.shown = { [version]: event.dice.join(" "), ...seen.shown };
  save(seen);
  if (table.yours) noteSeats(table, table.yours);
}

export const freshEntropy = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** Remember the entropy that this browser added for a seat. */
export function noteEntropy(table, seat, entropy) {
  const seen = seenAt(table);
  if (seen) save({ ...seen, own: { ...seen.own, [seat]: entropy } });
}

/** Forget the entropy of seats that this browser has left, since the server drops it too. */
export function noteSeats(table, yours) {
  const seen = seenAt(table);
  const own = Object.entries(seen?.own ?? {}).filter(([seat]) => yours.includes(Number(seat)));
  if (seen) save({ ...seen, own: Object.fromEntries(own) });
}

/**
 * Add entropy for a seat that sent none when joining. A refusal because play has begun is ignored.
 * @param {Page.Session} session
 */
export async function addEntropy(session) {
  const { table, yours } = session;
  if (!table.online || table.steps || table.dice.entropy?.[yours[0]] !== "") return;
  const entropy = freshEntropy();
  await session.request("add_entropy", { entropy }).then(
    () => noteEntropy(table, yours[0], entropy),
    () => {},
  );
}

/**
 * Bytes from 252 up are skipped, so that every face is equally likely.
 * @param {Api.DiceView} dice
 */
function dieAt({ seed: first, later = [], entropy }, position) {
  const seed = later.filter((each) => each.position <= position).at(-1)?.seed ?? first;
  const digest = hmac(fromHex(seed), new TextEncoder().encode(`${entropy.join(",")}:${position}`));
  return (digest.find((byte) => byte < 252) % 6) + 1;
}

const hashOf = (seed) => toHex(sha256(fromHex(seed)));

/**
 * @param {Api.GameExport} record
 * @param {Partial<Seen>} seen
 */
function flawInSource({ dice, seats }, { commitment, own, everybodys }) {
  if (hashOf(dice.seed) !== commitment || dice.commitment !== commitment) {
    return msg("The revealed seed does not match the commitment.");
  }
  if (Object.values(own ?? {}).some((added) => added && !dice.entropy.includes(added))) {
    return msg("The randomness that you added was left out of the dice.");
  }
  if (everybodys && String(everybodys) !== String(dice.entropy)) {
    return msg("The players' randomness was changed after the first throw.");
  }
  if (seats.some((seat, at) => seat.bot && dice.entropy[at])) {
    return msg("The server added randomness for a bot, and so could choose the dice.");
  }
}

/**
 * If a finished game is undone, its seed is already known, so play goes on with a new seed. The
 * hash of each new seed must be the seed before it.
 * @param {Api.GameExport} record
 */
function flawInLaterSeeds({ dice: { seed, later = [] }, events }) {
  if (later.some((each, at) => hashOf(each.seed) !== (later[at - 1]?.seed ?? seed))) {
    return msg("A later seed does not match the one before it.");
  }
  const undoneAt = new Set();
  let thrown = 0;
  for (const { move, dice = [] } of events) {
    thrown += dice.length;
    if (move === "undo") undoneAt.add(thrown);
  }
  if (later.some(({ position }) => !undoneAt.has(position))) {
    return msg("The seed was changed where no ending had been taken back.");
  }
}

/** @param {Api.GameExport} record */
function flawInDice({ dice, events, seats }) {
  let position = 0;
  for (const [at, event] of events.entries()) {
    for (const face of event.dice ?? []) {
      const due = dieAt(dice, position++);
      if (face === due) continue;
      return msg(
        "Die {position} (event {event}, {name}) is a {face}, but the seed gives a {due}.",
        { position, event: at + 1, name: seats[event.seat].name, face, due },
      );
    }
  }
}

/**
 * Each throw that this browser showed must be in the record, at the same position.
 * @param {Api.GameExport} record
 * @param {Api.LogEntry[]} log
 * @param {Partial<Seen>} seen
 */
function flawInRecord({ events }, log, { shown = {} }) {
  const played = log.filter(({ kind }) => ["move", "undo", "redo"].includes(kind));
  const places = new Map(played.map(({ version }, at) => [String(version), at]));
  for (const [version, faces] of Object.entries(shown)) {
    const recorded = events[places.get(version)]?.dice?.join(" ");
    if (recorded === faces) continue;
    return recorded === undefined
      ? msg("A throw showed {faces} here, but the record has no throw for it.", { faces })
      : msg("A throw showed {faces} here, but the record has {recorded} for it.", {
          faces,
          recorded,
        });
  }
}

/** @param {Page.Table} table */
export async function checkDice({ id }) {
  const [record, log] = await Promise.all([call("export_game", { id }), call("log", { id })]);
  const seen = seenAt({ id });
  const flaw =
    flawInSource(record, seen ?? record.dice) ??
    flawInLaterSeeds(record) ??
    flawInDice(record) ??
    flawInRecord(record, log, seen ?? {});
  const checked = plural(
    "{count} die recomputed in this browser: it follows from the seed.",
    "{count} dice recomputed in this browser: all follow from the seed.",
    record.events.flatMap((event) => event.dice ?? []).length,
  );
  const fact = (name, value) => [h("dt.eyebrow", name), h("dd", h("code", value))];
  openDialog(
    flaw ? msg("The dice do not check out") : msg("The dice check out"),
    flaw ? h("p.problem", flaw) : h("p", checked),
    h(
      "dl.hashes",
      fact(
        seen ? msg("The commitment that you saw") : msg("Commitment"),
        (seen ?? record.dice).commitment,
      ),
      fact(msg("The seed, revealed at the end"), record.dice.seed),
      record.dice.later?.map(({ seed }) =>
        fact(msg("The seed after an ending was taken back"), seed),
      ),
    ),
    !flaw &&
      h(
        "small",
        seen
          ? msg(
              "So no die was changed after you saw the commitment. Whoever runs the server could still have looked ahead.",
            )
          : msg(
              "This browser did not see the commitment during play, so this shows only that the game is consistent.",
            ),
      ),
  );
}
