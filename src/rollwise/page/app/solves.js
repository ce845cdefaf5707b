// The queue of the solver's worker. A solve that nobody wants any more is given up.

import { DownloadError } from "./files.js";

export class UnsolvedError extends Error {}
export class WithdrawnError extends Error {}

/** Milliseconds for which an idle solver keeps its memory, since rules are often tried in a row. */
const LINGER = 20_000;
/** Milliseconds for which an unwanted solve goes on, since the next screen may want it again. */
const GRACE = 3000;

/** Every job that is not over, by its needs. */
const jobs = new Map();
/** The jobs that wait. The last goes first, as it is for the rules on the screen. */
let queue = [];
let running = null;
let solver = null;
let isReady = false;
let lingering;

function dismissSolver() {
  solver?.terminate();
  [solver, isReady, running] = [null, false, null];
}

function hear({ data: { started, done, solved, isOffline } }) {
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
    onmessage: (event) => worker === solver && hear(event),
    onerror(event) {
      event.preventDefault();
      hear({ data: { isOffline: !event.message } });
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
  // A worker that is at work hears no message, so it can only be ended.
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
 * Have some rules solved, unless every signal that they were asked for with is aborted first.
 * `use` is given the packed values by name, once however many have asked.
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
