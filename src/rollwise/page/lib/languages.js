// The reader's language: their own setting, or else their browser's. Only that one is fetched.

import { ENGLISH, setLanguage } from "./messages.js";
import { setting } from "./settings.js";

/** Each language's own name for itself, by its tag. */
export async function languages() {
  // biome-ignore lint/correctness/noUnresolvedImports: it is made from the catalogues when served
  const { default: others } = await import("../languages/index.js");
  return { [ENGLISH.tag]: "English", ...others };
}

export async function useReadersLanguage() {
  const chosen = setting("language");
  const wanted = [chosen, ...navigator.languages].map((tag) => tag.split("-")[0]);
  if (wanted.find((tag) => tag !== "auto") === ENGLISH.tag) return setLanguage(ENGLISH);
  const known = await languages();
  const tag = wanted.find((each) => each in known) ?? ENGLISH.tag;
  if (tag === ENGLISH.tag) return setLanguage(ENGLISH);
  const { forms, messages } = (await import(`../languages/${tag}.js`)).default;
  // Every language's plurals repeat from a hundred up.
  const formOf = (count) => forms[count < 200 ? count : 100 + (count % 100)] ?? forms.at(-1);
  setLanguage({
    tag,
    gettext: (template) => messages[template]?.[0] ?? template,
    ngettext: (one, many, count) =>
      messages[`${one}\0${many}`]?.[formOf(Math.abs(count))] ?? (count === 1 ? one : many),
  });
}
