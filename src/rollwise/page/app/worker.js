// The engine's worker. It answers one request at a time, and stores each change before it answers.

import { DownloadError } from "./files.js";
import { Games, UnreachableError } from "./games.js";
import { Keeper } from "./keeper.js";
import { LastAnswers } from "./last-answers.js";
import { startPython } from "./python.js";
import { UnsolvedError, WithdrawnError } from "./solves.js";
import { Values } from "./values.js";

const games = new Games();
const movingBots = new Set();
/** The abort controllers of unanswered requests, by id, so that the page can cancel them. */
const unanswered = new Map();
/** Aborted when the page leaves its screen, which ends the solves that were started for that. */
let visit = new AbortController();
let python;
let engine;
/** @type {Keeper} */
let keeper;
/** @type {Values} */
let values;
/** @type {LastAnswers} */
let lastAnswers;

const opened = games.open().then((refusal) => {
  postMessage({ status: { refused: Boolean(refusal) } });
  // WebKit reports a lost connection as UnknownError. Forbidden storage has another name.
  if (refusal?.name === "UnknownError") postMessage({ unreachable: true });
});

async function start() {
  try {
    python = await startPython();
    engine = python.device.Engine();
    keeper = new Keeper(python, engine, games);
    values = new Values(python, engine);
    lastAnswers = new LastAnswers(games, keeper, enqueue);
    await opened;
    postMessage({ status: { started: true } });
  } catch (error) {
    const isOffline = error instanceof DownloadError;
    if (!isOffline) console.error(error);
    postMessage({ stopped: true, answer: isOffline ? null : { problem: "unsupported" } });
    await new Promise(() => {}); // The page ends this worker, and answers for it.
  }
}

/** @type {Promise<unknown>} */
let queue = start();

/** @type {<Result>(work: () => Result | Promise<Result>) => Promise<Result>} */
function enqueue(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** The answer to a request that has failed. Null is a file that could not be fetched. */
function answerTo(error) {
  if (error instanceof DownloadError || error instanceof WithdrawnError) return null;
  if (error instanceof UnsolvedError) return { problem: "unsolved" };
  if (error instanceof UnreachableError) {
    postMessage({ unreachable: true });
    return { problem: "unreachable" };
  }
  console.error(error);
  if (error.pyodide_fatal_error) postMessage({ stopped: true, answer: { problem: "fault" } });
  return { problem: "fault" };
}

/** For a request that must not wait: load solved values, or tell the engine that there are none. */
async function loadOrGoWithout(needs) {
  const isLoaded = await values.load(needs).catch((error) => {
    if (!(error instanceof DownloadError)) throw error;
  });
  if (!isLoaded) engine.go_without(needs);
}

/** Finish the solve that the engine has put off. Requests that come meanwhile go between its jobs. */
async function workMeanwhile() {
  const { port1, port2 } = new MessageChannel();
  while (await enqueue(() => engine.work())) {
    // This lets the page's messages in. A timer would too, but is slowed in a hidden tab.
    port1.postMessage(null);
    await new Promise((done) => Object.assign(port2, { onmessage: done }));
  }
  port1.close();
}

/** `screen` is the signal of the visit that asks, and `signal` that of this one request. */
async function ask(request, screen, signal = screen) {
  try {
    // A request that changes something could not be made twice, and none is put off twice.
    let isPatient = ["GET", "BOT"].includes(request.method);
    for (let provided; ; ) {
      const found = await enqueue(() => keeper.handle(request, isPatient));
      const { needs, waits, later, bots = [], solve = [], ...answer } = found;
      if (later) {
        await workMeanwhile();
        isPatient = false;
        continue;
      }
      for (const id of bots) moveBots(id, screen);
      for (const each of solve) values.provideLater(JSON.stringify(each), screen);
      if (!needs) return answer;
      if (provided === JSON.stringify(needs)) throw new UnsolvedError();
      provided = JSON.stringify(needs);
      // Outside the queue, so that play goes on meanwhile.
      await (waits ? values.provide(provided, signal) : loadOrGoWithout(provided));
    }
  } catch (error) {
    const library = python.lacking(error);
    if (!library) return answerTo(error);
    return python.load(library).then(
      () => ask(request, screen, signal),
      () => null,
    );
  }
}

const BOT_RETRY = 3000;

async function moveBots(id, screen) {
  if (movingBots.has(id)) return;
  movingBots.add(id);
  let isTold = false;
  for (;;) {
    const answer = await ask({ method: "BOT", path: `/tables/${id}` }, screen);
    if (answer?.problem && !isTold) postMessage({ stuck: answer });
    isTold ||= Boolean(answer?.problem);
    const isTemporary = !answer || ["full", "unsaved"].includes(answer.problem);
    if (isTemporary) await new Promise((done) => setTimeout(done, BOT_RETRY));
    else if (/** @type {Api.TableView} */ (answer.body)?.status !== "bot") break;
  }
  movingBots.delete(id);
}

async function answerFor(request, signal) {
  const screen = visit.signal;
  if (request.method === "POST" && request.path.startsWith("/kept-rules")) {
    await opened;
    if (!games.isKept) return { problem: "refused" };
  }
  const answer = await ask(request, screen, signal);
  lastAnswers?.note(request, answer);
  return answer;
}

const catchUp = () => enqueue(() => keeper.catchUp()).catch(answerTo);

/** What the page may tell this worker. */
const ORDERS = {
  async request({ id, ...request }) {
    unanswered.set(id, new AbortController());
    postMessage({ id, answer: await answerFor(request, unanswered.get(id).signal) });
    unanswered.delete(id);
  },
  withdraw: ({ id }) => unanswered.get(id)?.abort(),
  visit() {
    visit.abort();
    visit = new AbortController();
  },
  catchUp,
  async putBack() {
    const answer = await enqueue(async () => ({ problem: await keeper.putBack() })).catch(answerTo);
    if (answer.problem) postMessage({ stuck: answer });
  },
  eraseCopy: () => enqueue(() => keeper.eraseCopy()),
};

addEventListener("message", ({ data: { order, ...details } }) => ORDERS[order](details));
addEventListener("database-closed", catchUp);
