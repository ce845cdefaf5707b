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
  let told = 0;
  const names = python.values.solve(needs, (done) => {
    if (Math.abs(done - told) < 0.01) return;
    told = done;
    postMessage({ done });
  });
  return Object.fromEntries([...names].map((name) => [name, packed(name)]));
}

/** Do some work, and tell the engine's worker its result or its failure. */
async function telling(work) {
  try {
    postMessage(await work());
  } catch (error) {
    const isOffline = error instanceof DownloadError;
    if (!isOffline) console.error(error);
    postMessage({ isOffline });
  }
}

addEventListener("message", ({ data: needs }) => telling(() => ({ solved: solve(needs) })));

telling(async () => {
  python = await startPython();
  await python.loadNumpy();
  return { started: true };
});
