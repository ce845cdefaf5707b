// Importing games from a file, and exporting the history to one.

import { call } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { keptRules } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { openDialog } from "./dialog.js";
import { saveHistory } from "./save-history.js";

useStyle(import.meta.url);

const LARGEST_FILE = 200 * 1024 * 1024;

/** @param {Page.Game} yacht */
function importDialog(yacht, onImported) {
  const outcome = h(".import-outcome", { role: "status" });
  const picker = h("input", {
    type: "file",
    hidden: true,
    accept: ".csv,.tsv,.txt,.json",
    onchange() {
      const [file] = picker.files;
      // Empty the picker, so that the same file can be chosen again once it is corrected.
      picker.value = "";
      if (file) send(file);
    },
  });
  const choose = h("button.main", { onclick: () => picker.click() }, msg("Choose a file"));
  const ruleSets = [
    [msg("Detect from the box names"), ""],
    ...yacht.rule_sets.map(({ name, title, label }) => [label === name ? title : label, name]),
    ...keptRules(yacht).map((each) => [each.name, JSON.stringify(each)]),
  ];
  const rules = h(
    "select",
    ruleSets.map(([words, value]) => h("option", { value }, words)),
  );
  const help = h(
    "p",
    msg(
      "Choose a history that Rollwise saved, or Yacht cards from a spreadsheet as CSV: a row for each box, a row for each card, or one game as on paper.",
    ),
  );

  /** If a file was refused because its rules or dates are unclear, buttons to say which they are. */
  function retryButtons({ field }, file, dates) {
    const again = (words, order) => h("button", { onclick: () => send(file, order) }, words);
    if (field === "rules") return again(msg("Try again with the rules above"), dates);
    if (field !== "dates") return null;
    return h(
      ".row.even",
      again(msg("Day first"), "day-first"),
      again(msg("Month first"), "month-first"),
    );
  }

  async function send(file, dates) {
    choose.disabled = true;
    fill(outcome, h("p", msg("Importing {file}…", { file: file.name })));
    try {
      if (file.size > LARGEST_FILE) {
        throw new Error(msg("A file to import is at most 200 MB, and this one is larger."));
      }
      const { sentence, problems } = await call("import_history", {
        file,
        rules: rules.value,
        dates,
      });
      const items = problems.map(({ text, left_out }) => h(left_out ? "li.left-out" : "li", text));
      help.hidden = true;
      fill(outcome, h("p", h("b", sentence)), items.length > 0 && h("ul", items));
      showingErrors(onImported)();
    } catch (error) {
      fill(outcome, h("p.problem", error.message), retryButtons(error, file, dates));
    }
    choose.disabled = false;
  }

  const field = h("label.field", h("span.words", msg("A sheet’s rules")), rules);
  openDialog(msg("Import games"), help, field, choose, picker, outcome);
}

function exportDialog() {
  function saveButton(words, operation) {
    const button = h("button", words);
    button.onclick = showingErrors(async () => {
      button.disabled = true;
      await saveHistory(operation).finally(() => {
        button.disabled = false;
      });
    });
    return button;
  }
  openDialog(
    msg("Export games"),
    h("p", msg("Every game, move by move, to keep safe or to import somewhere else.")),
    saveButton(msg("Save the whole history"), "export_history"),
    h("p", msg("A row for each finished Yacht card, for a spreadsheet.")),
    saveButton(msg("Save the cards as CSV"), "export_cards"),
  );
}

/** @param {Page.Game[]} games */
export function historyFiles(games, onImported) {
  const yacht = games.find(({ name }) => name === "yacht");
  const exporter = h("button", { onclick: exportDialog }, msg("Export"));
  const importer = h("button", { onclick: () => importDialog(yacht, onImported) }, msg("Import"));
  return {
    node: h(".row.even.history-files", importer, exporter),
    showExports(shown) {
      exporter.hidden = !shown;
    },
  };
}
