// Checkable dice: remember what the server promised, add randomness, and check it all at the end.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { counted } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

const key = (table) => `dice:${table.id}`;

/** Keep the first commitment seen. One first seen after the end proves nothing. */
export function noteCommitment(table) {
  const { commitment } = table.dice;
  if (commitment && !table.over && !recall(key(table))) {
    remember(key(table), { commitment, entropy: {} });
  }
}

export const freshEntropy = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** Note what a seat has added to the dice; with null, that the seat was given up. */
export function noteEntropy(table, seat, entropy) {
  const seen = recall(key(table));
  if (seen) remember(key(table), { ...seen, entropy: { ...seen.entropy, [seat]: entropy } });
}

/** Add randomness for a seat that did not bring any by joining. Too late is no error. */
export async function addEntropy(session) {
  const { table, yours } = session;
  const early = table.online && !table.steps && table.status !== "bot";
  if (!early || table.dice.entropy?.[yours[0]] !== "") return;
  const entropy = freshEntropy();
  await session.request("entropy", { entropy }).then(
    () => noteEntropy(table, yours[0], entropy),
    () => {},
  );
}

/** Bytes from 252 up are skipped, so that every face is equally likely. */
function dieAt({ seed, entropy }, position) {
  const digest = hmac(fromHex(seed), new TextEncoder().encode(`${entropy.join(",")}:${position}`));
  return (digest.find((byte) => byte < 252) % 6) + 1;
}

/** Recompute an export's dice. Gives { fair, sentence }. */
function verify({ dice, events, seats }, seen) {
  const unfair = (sentence) => ({ fair: false, sentence });
  const commitment = seen?.commitment ?? dice.commitment;
  if (toHex(sha256(fromHex(dice.seed))) !== commitment || dice.commitment !== commitment) {
    return unfair("The revealed seed does not match the commitment.");
  }
  if (Object.values(seen?.entropy ?? {}).some((own) => own && !dice.entropy.includes(own))) {
    return unfair("The randomness that you added was left out of the dice.");
  }
  let position = 0;
  for (const [at, event] of events.entries()) {
    for (const face of event.dice ?? []) {
      const due = dieAt(dice, position++);
      if (face === due) continue;
      const which = `Die ${position} (event ${at + 1}, ${seats[event.seat].name})`;
      return unfair(`${which} is a ${face}, but the seed gives a ${due}.`);
    }
  }
  const all = counted(position, "die", "dice");
  return { fair: true, sentence: `${all} recomputed in this browser: all follow from the seed.` };
}

export async function checkDice(table) {
  const record = await get(`/tables/${table.id}/record`);
  const seen = recall(key(table));
  const { fair, sentence } = verify(record, seen);
  const fact = (name, value) => [h("dt.eyebrow", name), h("dd", h("code", value))];
  openDialog(
    fair ? "The dice check out" : "The dice do not check out",
    h(fair ? "p" : "p.problem", sentence),
    h(
      "dl.hashes",
      fact(seen ? "The commitment that you saw" : "Commitment", (seen ?? record.dice).commitment),
      fact("The seed, revealed at the end", record.dice.seed),
    ),
    fair &&
      h(
        "small",
        seen
          ? "So no die was changed after you saw the commitment. Whoever runs the server could still have looked ahead."
          : "This browser did not see the commitment during play, so this shows only that the game is consistent.",
      ),
  );
}
