// The kinds of error that cost a player most, each with its advice, its puzzles and its worst
// example.

import { h, stylesLoaded } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { joined, msg } from "../lib/messages.js";
import { closed, openDialog } from "../ui/dialog.js";
import { foldedRest } from "../ui/fields.js";
import { positionBoard } from "./position.js";

const SHOWN_AT_FIRST = 3;

/** @param {Api.ErrorCostView} kind */
async function openExample({ title, example }, game, signal) {
  const open = new AbortController();
  const { area, board, show } = await positionBoard(game, { signal: open.signal });
  await stylesLoaded();
  if (!signal.aborted && !document.querySelector("dialog[open]")) {
    const href = `/t/${example.table}/review?step=${example.step}`;
    area.classList.add("still");
    const dialog = openDialog(
      title,
      h("p", example.sentence),
      h(".error-example", area),
      h("a.button", { href }, msg("Review that game of {day}", { day: day(example.started) })),
    );
    show(example, "", { steps: 0, whyNot: msg("This is a position from an earlier game.") });
    board.suggest(example.best);
    await closed(dialog);
  }
  open.abort();
}

/**
 * @param {Api.GroupStats | undefined} group
 * @param {(leak: string) => string} practiceOf The address that practises one leak.
 */
export function errorsCard(group, practiceOf, game, signal) {
  if (!group) return null;
  const { leaks: kinds, level } = group;
  if (!kinds.length && !level) return null;
  const items = kinds.map((kind) =>
    h(
      "li",
      h("h3", kind.title),
      h("i.cost-bar", {
        "--share": kind.cost / Math.max(...kinds.map(({ cost }) => cost)),
      }),
      h("small", kind.sentence),
      h("p", kind.advice),
      h(
        ".row",
        h(
          "a.button",
          {
            href: practiceOf(kind.kind),
            "aria-label": joined([msg("Practise"), kind.title], msg(": ")),
          },
          msg("Practise"),
        ),
        h(
          "button.plain",
          { onclick: () => openExample(kind, game, signal) },
          msg("My worst example"),
        ),
      ),
    ),
  );
  return h(
    "section.paper",
    h("h2", msg("What do I keep getting wrong?")),
    items.length
      ? h("ol.error-kinds", items.slice(0, SHOWN_AT_FIRST))
      : h("p", msg("Not one error. Well played.")),
    foldedRest("ol.error-kinds", items.slice(SHOWN_AT_FIRST)),
  );
}
