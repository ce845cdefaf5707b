// Choosing the reader's language, from their setting or else their browser's. Only that language's
// catalogue is fetched.

import { ENGLISH, setLanguage } from "./messages.js";
import { setting } from "./settings.js";

/** Each language's own name for itself, by its tag. */
export async function languages() {
  // biome-ignore lint/correctness/noUnresolvedImports: it is made from the catalogues when served
  const { default: others } = await import("../languages/index.js");
  return { [ENGLISH.tag]: "English", ...others };
}

const withoutRegion = (tag) => tag.split("-")[0].toLowerCase();

/** Our tag for a wanted one: the same region, or else no region, or else any other region. */
function knownTag(wanted, ours) {
  return (
    ours.find((tag) => tag.toLowerCase() === wanted.toLowerCase()) ??
    ours.find((tag) => tag === withoutRegion(wanted)) ??
    ours.find((tag) => withoutRegion(tag) === withoutRegion(wanted))
  );
}

export async function useReadersLanguage() {
  const wanted = [setting("language"), ...navigator.languages].filter((tag) => tag !== "auto");
  if (withoutRegion(wanted[0] ?? ENGLISH.tag) === ENGLISH.tag) return setLanguage(ENGLISH);
  const ours = Object.keys(await languages());
  const tag = wanted.map((each) => knownTag(each, ours)).find(Boolean) ?? ENGLISH.tag;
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
