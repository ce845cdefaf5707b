// Sharing the rules as a link or as a rule file, and opening such a file.

import { call, failure, saveFile } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { addressOf, titleOf } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { linkTo } from "../lib/router.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { linkBox } from "../ui/link-box.js";
import { problemIn } from "../ui/problem.js";

const LARGEST_FILE = 64 * 1024;
const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

const fileName = (title) =>
  `${
    title
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "rules"
  }.toml`;

/** Unlike `file.text()`, this can read a file that was saved as UTF-16. */
const textOf = (file) =>
  new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result);
    reader.onerror = () => fail(reader.error);
    reader.readAsText(file);
  });

/** @param {Page.Game} game @param {import("./editor.js").HouseRules} house */
export function sharing(game, house, named) {
  const picker = h("input", { type: "file", accept: ".toml,text/plain", hidden: true });
  const node = h(".fields");
  const problem = problemIn(node);

  /** Wrap an action, so that its error is shown under the buttons. */
  const showingProblem = (act) => () => {
    problem.clear();
    act().catch(({ message }) => problem.show({ message }));
  };

  async function link() {
    const address = addressOf("rules", game, (await house.change(named)).rules);
    openDialog(
      msg("Share these rules"),
      h("p", msg("The link holds the rules themselves. Whoever opens it can play by them.")),
      linkBox(linkTo(address), msg("The link to these rules")),
      THIS_MACHINE.test(location.hostname) &&
        h("small", msg("This link works on this machine only. A file works anywhere.")),
    );
  }

  async function save() {
    const { rules, rule_file } = await house.change(named);
    saveFile(new Blob([rule_file]), fileName(titleOf(game, rules)));
  }

  async function open() {
    const [file] = picker.files;
    if (!file) return;
    const values = { file: file.name };
    try {
      if (file.size > LARGEST_FILE) throw failure(413, msg("A rule file has at most 64 KB."));
      const read = await call("describe_rules", { game: game.name, rule_file: await textOf(file) });
      await house.startAfresh(read.rules);
      toast(msg("Opened {file}.", values));
    } catch ({ message: reason }) {
      throw failure(422, msg("{file} cannot be used. {reason}", { ...values, reason }));
    } finally {
      // Empty the picker, so that the same file can be chosen again once it is corrected.
      picker.value = "";
    }
  }

  const button = (picture, label, onclick) =>
    h("button", { type: "button", onclick }, icon(picture), label);
  picker.onchange = showingProblem(open);
  node.append(
    h(
      ".row.even.sharing",
      button("link", msg("Link"), showingProblem(link)),
      button("download", msg("Save file"), showingProblem(save)),
      button("upload", msg("Open file"), () => picker.click()),
    ),
    picker,
  );
  return node;
}
