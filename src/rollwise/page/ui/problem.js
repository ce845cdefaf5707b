// What is wrong with a form, shown by the field that it is about.

import { h, set } from "../lib/dom.js";

let made = 0;

/** The field that a path such as "points.yacht" names, by each part's `data-field`. */
function find(form, path) {
  const parts = path.split(".").map((name) => `[data-field="${CSS.escape(name)}"]`);
  return form.querySelector(parts.join(" "));
}

/** One message at a time for a part of a form. It goes when anything in that part is edited. */
export function problemIn(form) {
  const note = h("p.problem", { id: `problem-${made++}`, role: "alert" });
  let input;

  function clear() {
    note.remove();
    if (input) set(input, { "aria-invalid": null, "aria-describedby": null });
    input = null;
  }

  /** Show an error under its field, or else at the end. */
  function show({ field, message }) {
    clear();
    note.textContent = message;
    const blamed = field && find(form, field);
    if (blamed) blamed.after(note);
    else form.append(note);
    input = blamed?.querySelector("input:not([type])");
    if (input) set(input, { "aria-invalid": true, "aria-describedby": note.id });
    const fold = note.closest("details");
    if (fold) fold.open = true;
  }

  /** If an error is about a field here, show it and take the person there. Says whether it is. */
  function showIfOwn(error) {
    if (!error.field || !find(form, error.field)) return false;
    show(error);
    input?.focus({ preventScroll: true });
    note.scrollIntoView({ block: "center" });
    return true;
  }

  form.addEventListener("input", clear);
  return { show, showIfOwn, clear };
}
