// What is known of perfect play under some rules, and the long solve that would make it exact.

import { post, retrying } from "../lib/api.js";
import { disabledBecause, fill, h, set, useStyle } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";

useStyle(import.meta.url);

/** Milliseconds. New rules cost the server a solve, so it is asked once the taps have paused. */
const PAUSE = 700;
const POLL = 1500;

const duration = (seconds) =>
  seconds < 90
    ? plural("about {count} second", "about {count} seconds", Math.ceil(seconds / 5) * 5)
    : plural("about {count} minute", "about {count} minutes", Math.round(seconds / 60));

/** `sentence(answer, rules)` words an answer. `working` and `unknown` are said until there is one. */
export function perfectPlay(game, signal, { sentence, working, unknown }) {
  const line = h("p", { role: "status" });
  const more = h(".long-solve");
  const answers = new Map();
  let rules;
  let timer;
  /** Aborted once the rules that were asked about are left behind, which ends their solve. */
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  function request(route) {
    const [body, options] = [{ rules }, { signal: asking.signal }];
    return retrying(() => post(`/games/${game.name}/${route}`, body, options));
  }

  const button = (onclick, ...label) => h("button", { type: "button", onclick }, label);

  function askIn(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || ask(), wait);
  }

  async function ask(route) {
    const asked = rules;
    try {
      if (route) await request(route);
      if (asked !== rules) return;
      const answer = await request("value");
      if (!answer.solve) answers.set(JSON.stringify(asked), answer);
      if (asked === rules) show(answer);
    } catch (error) {
      if (asked === rules) showFailure(error, route);
    }
  }

  function showFailure({ message, status }, route) {
    if (!route) say(unknown);
    const again = () => {
      fill(more, h("small.working", msg("Working it out…")));
      ask(route);
    };
    fill(more, h("small", message), status !== 422 && button(again, msg("Try again")));
  }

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
      ask("solve");
    };
    return button(start, msg("Work it out exactly ({time})", { time }));
  }

  function say(words, isWorking = false) {
    const next = h("span", words);
    // A screen reader would say the same sentence again at every poll.
    if (line.textContent !== next.textContent) fill(line, next);
    line.classList.toggle("working", isWorking);
  }

  function show(answer) {
    say(sentence(answer, rules));
    fill(more, answer.solve && longSolve(answer.solve));
    if (answer.solve?.running) askIn(POLL);
  }

  function draw({ name: _, ...next }) {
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
