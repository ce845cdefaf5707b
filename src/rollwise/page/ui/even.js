// Set-up's "Make it even": each seat's head start, which may be changed, and its chance with it.

import { call, failure, retrying } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { marked, percent } from "../lib/format.js";
import { joined, msg } from "../lib/messages.js";
import { switchField } from "./fields.js";
import { seatMarker } from "./icons.js";
import { problemIn } from "./problem.js";

/** The server is asked after this many milliseconds without typing. */
const PAUSE = 300;

const kindsOfPlayer = () => [
  ["child", msg("Young child")],
  ["beginner", msg("Beginner")],
  ["regular", msg("Regular")],
  ["expert", msg("Expert")],
];

/**
 * `last` is the `chosen` of an earlier visit. Call `draw` whenever `sitting()` may have changed.
 * @param {Page.Game} game
 * @param {() => { seats: Api.WantedSeat[], names: string[], rules: Page.Rules }} sitting
 */
export function evenChoice(game, last, sitting, onchange, signal) {
  const toggle = switchField(msg("Make it even"), last.even, { onchange: reveal });
  const list = h("ol.even-seats", { "data-field": "head_starts" });
  const note = h("small", { role: "status" });
  const reset = h("button.plain", { type: "button", onclick: useEven }, msg("Even it again"));
  const more = h("div", list, h(".even-foot", note, reset));
  const node = h(".even-choice", toggle.node, more);
  const problem = problemIn(more);
  /** How well people were said to play, by name. */
  const plays = new Map(last.plays ?? []);
  /** Head starts that were typed, and for whom. */
  let own = last.own_head_starts;
  let rows = [];
  let drawn;
  let asked;
  /** @type {Promise<Api.HandicapView>} */
  let answered;
  let timer;

  const isOn = () => toggle.value && sitting().seats.length > 1;
  const keyOf = ({ name = "" }, at) => name || at;

  function question() {
    const { seats, rules } = sitting();
    const told = seats.map((seat, at) =>
      seat.bot ? seat : { ...seat, plays: plays.get(keyOf(seat, at)) },
    );
    return { game: game.name, seats: told, rules };
  }

  /** Who sits where. Open seats, or bots of one level, are alike. */
  const sitters = () => sitting().seats.map(({ name, bot }) => bot ?? name ?? "");
  const setting = () =>
    JSON.stringify([
      sitting().rules,
      sitting()
        .seats.map(({ bot }) => bot ?? "")
        .sort(),
    ]);

  /**
   * What was typed holds for the same rules, bots and number of people. It follows a player who moves, and
   * stays with a seat whose name changes.
   */
  function typed() {
    if (own?.setting !== setting()) return undefined;
    const left = own.who.map((name, at) => ({ name, value: own.values[at] }));
    const take = (at) => (at < 0 ? undefined : left.splice(at, 1)[0].value);
    const kept = sitters().map((name) => take(left.findIndex((each) => each.name === name)));
    return kept.map((value) => value ?? take(0));
  }

  function row(seat, at, name) {
    const input = h("input", {
      "aria-label": msg("Head start of {name}", { name }),
      inputmode: "numeric",
      autocomplete: "off",
      oninput() {
        const values = rows.map((each) => each.input.value.trim() || "0");
        own = { setting: setting(), who: sitters(), values };
        askSoon();
        onchange();
      },
    });
    const byHistory = h("option", { value: "" }, msg("By their games"));
    const kind = h(
      "select",
      { "aria-label": msg("How well does {name} play?", { name }) },
      byHistory,
      kindsOfPlayer().map(([value, label]) => h("option", { value }, label)),
    );
    kind.value = plays.get(keyOf(seat, at)) ?? "";
    kind.onchange = () => {
      if (kind.value) plays.set(keyOf(seat, at), kind.value);
      else plays.delete(keyOf(seat, at));
      own = undefined;
      problem.clear();
      ask();
    };
    const chance = h("b");
    const cells = [h("bdi.name", name), input, chance, game.has_choices && !seat.bot && kind];
    const line = h("li", { "data-field": at }, seatMarker(at), cells);
    return { line, input, chance, kind, byHistory };
  }

  /** @param {Api.HandicapView} answer */
  function show({ head_starts, chances, exact, seats }) {
    const isKnown = chances.length > 0;
    for (const [at, { input, chance, kind, byHistory }] of rows.entries()) {
      const isUnknown = seats[at].basis === "unknown";
      byHistory.textContent = isUnknown ? msg("Choose…") : seats[at].words || msg("By their games");
      set(kind, { "data-wanted": isUnknown });
      input.disabled = !isKnown;
      if (!typed()) input.value = head_starts[at] ?? "";
      fill(chance, isKnown && marked(exact, percent(chances[at])));
    }
    const estimated = !exact && msg("The chances are estimates.");
    const isEven = !(typed() || head_starts.some(Boolean));
    const found = joined([isEven && msg("No head start would make it more even."), estimated]);
    fill(note, isKnown ? found : msg("Say how well each new player plays."));
  }

  function ask() {
    clearTimeout(timer);
    const request = { ...question(), head_starts: typed() };
    const text = JSON.stringify(request);
    reset.hidden = !typed();
    if (!isOn() || signal.aborted || text === asked) return answered;
    asked = text;
    problem.clear();
    for (const { chance } of rows) fill(chance);
    fill(note, msg("Working out the chances"));
    answered = retrying(() => call("handicap", request));
    answered.then(
      (answer) => text === asked && show(answer),
      (error) => {
        if (text !== asked) return;
        asked = null;
        fill(note);
        problem.show(error);
      },
    );
    return answered;
  }

  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(ask, asked ? PAUSE : 0);
  }

  function reveal() {
    draw();
    node.scrollIntoView({ block: "nearest" });
  }

  function useEven() {
    own = undefined;
    ask();
    onchange();
    toggle.node.querySelector("input").focus();
  }

  function draw() {
    const { seats, names } = sitting();
    node.hidden = seats.length < 2;
    more.hidden = !toggle.value;
    reset.hidden = !typed();
    if (!isOn()) return;
    if (drawn !== JSON.stringify(sitting())) {
      drawn = JSON.stringify(sitting());
      asked &&= "changed";
      rows = seats.map((seat, at) => row(seat, at, names[at]));
      for (const [at, { input }] of rows.entries()) {
        Object.assign(input, { value: typed()?.[at] ?? "", disabled: !typed() });
      }
      const heads = [h("small", msg("Head start")), h("small", msg("Win chance"))];
      const lines = rows.map(({ line }) => line);
      fill(list, h("li.even-head", { "aria-hidden": true }, heads), lines);
    }
    askSoon();
  }

  return {
    node,
    draw,
    showIfOwn: (error) => isOn() && problem.showIfOwn(error),
    get chosen() {
      return { even: toggle.value, plays: [...plays], own_head_starts: own };
    },
    /** What the screen shows now, to be given to `rules` after any question about a name. */
    get shown() {
      return { names: sitting().names, values: rows.map(({ input }) => input.value) };
    },
    /**
     * The head starts to add to the rules: those that were typed, or else the even ones.
     * A game never starts with others than those that were `shown`.
     */
    async rules(rulesChecked, shown) {
      if (!isOn()) return {};
      for (const [at, name] of sitting().names.entries())
        if (plays.has(shown.names[at])) plays.set(name, plays.get(shown.names[at]));
      await rulesChecked();
      draw();
      const wereSeen = (given) =>
        shown.values.every((value, at) => value === "" || Number(value) === Number(given[at]));
      if (typed()) return { head_starts: typed() };
      const { head_starts, seats } = await ask();
      const at = seats.findIndex(({ basis }) => basis === "unknown");
      if (at < 0 && wereSeen(head_starts)) return { head_starts };
      if (at < 0) throw failure(422, msg("The head starts have changed. Check them first."));
      rows[at].kind.focus();
      throw failure(422, msg("How well does {name} play?", { name: sitting().names[at] }));
    },
  };
}
