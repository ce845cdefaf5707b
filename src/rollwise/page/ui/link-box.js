// A link to share, with a button that copies it.

import { h, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { icon } from "./icons.js";

useStyle(import.meta.url);

export function linkBox(url, label) {
  const input = h("input", { readonly: true, value: url, "aria-label": label });
  input.onfocus = () => input.select();

  async function copy() {
    input.select();
    // Pages on plain http get no clipboard API.
    const copied = await (navigator.clipboard?.writeText(url) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    toast(copied ? msg("Link copied.") : msg("The link is selected: copy it from there."));
  }

  return h(".link-box", input, h("button", { onclick: copy }, icon("link"), msg("Copy")));
}
