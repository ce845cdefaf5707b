// The solver's worker: a second Python, for rules whose values did not come with the site.

import { DownloadError } from "./files.js";
import { startPython } from "./python.js";

let python;

function packed(name) {
  const bytes = python.values.pack(name);
  const copy = bytes.toJs().slice().buffer;
  bytes.destroy();
  return copy;
}

function solve(needs) {
  let reported = 0;
  const names = python.values.solve(needs, (done) => {
    if (Math.abs(done - reported) < 0.01) return;
    reported = done;
    postMessage({ done });
  });
  return Object.fromEntries([...names].map((name) => [name, packed(name)]));
}

/** Run `work`, and post its result or its failure to the engine's worker. */
async function postResult(work) {
  try {
    postMessage(await work());
  } catch (error) {
    const isOffline = error instanceof DownloadError;
    if (!isOffline) console.error(error);
    postMessage({ isOffline });
  }
}

addEventListener("message", ({ data: needs }) => postResult(() => ({ solved: solve(needs) })));

postResult(async () => {
  python = await startPython();
  await python.load("numpy");
  return { started: true };
});
