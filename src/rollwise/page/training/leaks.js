// The kinds of error that cost a player most, each with its advice and its worst example.

import { h, stylesLoaded } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { closed, openDialog } from "../ui/dialog.js";
import { fold } from "../ui/fields.js";
import { positionBoard } from "./position.js";

const IN_VIEW = 3;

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
      h(".leak-example", area),
      h("a.button", { href }, msg("Review that game of {day}", { day: day(example.started) })),
    );
    show(example, "", { steps: 0, whyNot: msg("This is a position from an earlier game.") });
    board.suggest(example.best);
    await closed(dialog);
  }
  open.abort();
}

export function leaksCard({ leaks, level, leaks_note: note }, game, signal) {
  if (!leaks?.length && !level) return null;
  const item = (leak) =>
    h(
      "li",
      h("h3", leak.title),
      h("i.cost-bar", { "--share": leak.cost / Math.max(...leaks.map(({ cost }) => cost)) }),
      h("small", leak.sentence),
      h("p", leak.advice),
      h(
        "button.plain",
        { onclick: () => openExample(leak, game, signal) },
        msg("My worst example"),
      ),
    );
  const list = (some) => h("ol.leaks", some.map(item));
  const others = leaks.slice(IN_VIEW);
  return h(
    "section.paper",
    h("h2", msg("What do I keep getting wrong?")),
    leaks.length ? list(leaks.slice(0, IN_VIEW)) : h("p", msg("Not one error. Well played.")),
    others.length > 0 &&
      fold(plural("{count} more", "{count} more", others.length), null, list(others)),
    note && h("small", note),
  );
}
