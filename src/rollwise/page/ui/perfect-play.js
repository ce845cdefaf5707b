// What perfect play is worth under some rules. If that is only an estimate, a button starts the
// long solve that makes it exact.

import { call, retrying } from "../lib/api.js";
import { disabledBecause, fill, h, set, useStyle } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";

useStyle(import.meta.url);

/** New rules cost the server a solve, so it is asked only after this many milliseconds of quiet. */
const PAUSE = 700;
/** Milliseconds between requests while a long solve runs. */
const POLL = 1500;

const duration = (seconds) =>
  seconds < 90
    ? plural("about {count} second", "about {count} seconds", Math.ceil(seconds / 5) * 5)
    : plural("about {count} minute", "about {count} minutes", Math.round(seconds / 60));

/**
 * `sentence` puts an answer in words. `working` is shown until then, and `unknown` on a failure.
 * @param {Page.Game} game
 * @param {AbortSignal} signal
 * @param {{
 *   sentence: (answer: Api.RulesValue, rules: Page.Rules) => unknown,
 *   working: string,
 *   unknown: string,
 * }} words
 */
export function perfectPlay(game, signal, { sentence, working, unknown }) {
  const line = h("p", { role: "status" });
  const more = h(".long-solve");
  const answers = new Map();
  let rules;
  let timer;
  /** Aborted when the rules change, so that the server stops solving the old ones. */
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  const button = (onclick, ...label) => h("button", { type: "button", onclick }, label);

  function askIn(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || ask(), wait);
  }

  async function ask(startSolve = false) {
    const [asked, options] = [rules, { signal: asking.signal }];
    try {
      if (startSolve)
        await retrying(() => call("start_solve", { game: game.name, rules: asked }, options));
      if (asked !== rules) return;
      const answer = await retrying(() =>
        call("perfect_play", { game: game.name, rules: asked }, options),
      );
      if (!answer.solve) answers.set(JSON.stringify(asked), answer);
      if (asked === rules) show(answer);
    } catch (error) {
      if (asked === rules) showFailure(error, startSolve);
    }
  }

  function showFailure({ message, status }, startSolve) {
    if (!startSolve) say(unknown);
    const again = () => {
      fill(more, h("small.working", msg("Working it out…")));
      ask(startSolve);
    };
    fill(more, h("small", message), status !== 422 && button(again, msg("Try again")));
  }

  /** @param {Api.LongSolveView} solve */
  function longSolve({ seconds, done, running, refusal }) {
    const time = duration(Math.max(seconds * (1 - done), 1));
    if (running) {
      const left = msg("Working out the exact figure: {time} to go. You can play meanwhile.", {
        time,
      });
      return [h("progress", { value: done, "aria-label": msg("Progress") }), h("small", left)];
    }
    if (refusal) return h("small", refusal);
    const start = ({ currentTarget }) => {
      set(currentTarget, disabledBecause(msg("Working it out…")));
      ask(true);
    };
    return button(start, msg("Work it out exactly ({time})", { time }));
  }

  function say(words, isWorking = false) {
    const next = h("span", words);
    // An unchanged sentence is left alone, or a screen reader would repeat it at every poll.
    if (line.textContent !== next.textContent) fill(line, next);
    line.classList.toggle("working", isWorking);
  }

  /** @param {Api.RulesValue} answer */
  function show(answer) {
    say(sentence(answer, rules));
    fill(more, answer.solve && longSolve(answer.solve));
    if (answer.solve?.running) askIn(POLL);
  }

  /** @param {Page.Rules} latest */
  function draw(latest) {
    const { name: _, ...next } = latest;
    if (JSON.stringify(next) === JSON.stringify(rules)) return;
    const wait = rules ? PAUSE : 0;
    rules = next;
    asking.abort();
    asking = new AbortController();
    clearTimeout(timer);
    const known = answers.get(JSON.stringify(rules));
    if (known) return show(known);
    say(working, true);
    fill(more);
    askIn(wait);
  }

  return { nodes: [line, more], draw };
}
