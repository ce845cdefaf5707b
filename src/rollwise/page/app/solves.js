// The queue of jobs for the solver's worker. A job is cancelled when nobody waits for it any more.

import { DownloadError } from "./files.js";

export class UnsolvedError extends Error {}
export class WithdrawnError extends Error {}

/** Milliseconds before an idle solver is ended. People often try several rules in a row. */
const LINGER = 20_000;
/** Milliseconds before an unwanted solve is cancelled. The next screen may want it again. */
const GRACE = 3000;

/** The unfinished jobs, by `needs`: the JSON text that says which rules to solve. */
const jobs = new Map();
/** The waiting jobs. The newest runs first, since it is for the rules now on the screen. */
let queue = [];
let running = null;
let solver = null;
let isReady = false;
let lingering;

function dismissSolver() {
  solver?.terminate();
  [solver, isReady, running] = [null, false, null];
}

/** @param {{ started?: true, done?: number, solved?: object, isOffline?: boolean }} message */
function onSolverMessage({ started, done, solved, isOffline }) {
  if (done !== undefined) return postMessage({ status: { solving: done } });
  if (started) isReady = true;
  else if (solved) {
    running.resolve(solved);
    running = null;
  } else {
    // If the solver could not even start, no job can be done.
    for (const job of running ? [running] : queue.splice(0)) {
      job.reject(isOffline ? new DownloadError() : new UnsolvedError());
    }
    dismissSolver();
  }
  solveNext();
}

function startSolver() {
  const worker = new Worker(new URL("solver.js", import.meta.url), { type: "module" });
  return Object.assign(worker, {
    onmessage: (event) => worker === solver && onSolverMessage(event.data),
    onerror(event) {
      event.preventDefault();
      onSolverMessage({ isOffline: !event.message });
    },
  });
}

function solveNext() {
  if (running) return;
  clearTimeout(lingering);
  postMessage({ status: { solving: queue.length ? 0 : null } });
  if (!queue.length) {
    lingering = setTimeout(dismissSolver, LINGER);
    return;
  }
  solver ??= startSolver();
  if (!isReady) return;
  running = queue.pop();
  solver.postMessage(running.needs);
}

export const isSolving = (needs) => jobs.has(needs);

const isWanted = (job) => [...job.signals].some((signal) => !signal.aborted);

function giveUpUnwanted() {
  const unwanted = [running, ...queue].filter((job) => job && !isWanted(job));
  // A busy worker receives no messages, so the only way to cancel its job is to end it.
  if (unwanted.includes(running)) dismissSolver();
  queue = queue.filter(isWanted);
  for (const job of unwanted) job.reject(new WithdrawnError());
  solveNext();
}

function newJob(needs, use) {
  const job = { needs, signals: new Set() };
  job.done = new Promise((resolve, reject) => Object.assign(job, { resolve, reject }))
    .then(use)
    .finally(() => jobs.delete(needs));
  jobs.set(needs, job);
  queue.push(job);
  return job;
}

/**
 * Solve some rules. The job is cancelled if the signals of all its callers are aborted. `use` gets
 * the packed values by name, and is called once even if the job has several callers.
 */
export async function solve(needs, signal, use) {
  if (signal.aborted) throw new WithdrawnError();
  const job = jobs.get(needs) ?? newJob(needs, use);
  if (!job.signals.has(signal)) {
    job.signals.add(signal);
    signal.addEventListener("abort", () => setTimeout(giveUpUnwanted, GRACE));
    giveUpUnwanted();
  }
  await job.done;
}
