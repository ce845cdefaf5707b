// Sentences for players, built as in rollwise/text/messages.py. Write each whole sentence as one literal
// and name its values, so that a translator can reorder them. A value is text, a number or a DOM
// node. A message that holds a node is a list of parts, which `h` and `fill` take as children.

export const ENGLISH = {
  tag: "en",
  gettext: (template) => template,
  ngettext: (one, many, count) => (count === 1 ? one : many),
};

let language = ENGLISH;

/** Use another language from now on: { tag, gettext(template), ngettext(one, many, count) }. */
export function setLanguage(chosen) {
  language = chosen;
  document.documentElement.lang = chosen.tag;
}

/** Add `lang` to an API path, unless the browser's Accept-Language says the same. */
export function inLanguage(path) {
  if (language.tag === "en" && navigator.language.startsWith("en")) return path;
  return `${path}${path.includes("?") ? "&" : "?"}lang=${language.tag}`;
}

const numberFormats = new Map();

/**
 * A number as the language writes it.
 * @param {Intl.NumberFormatOptions} options
 * @returns {string}
 */
export function number(value, options = { maximumFractionDigits: 6 }) {
  // Making a format costs far more than using one, and a board draws many numbers.
  const key = language.tag + JSON.stringify(options);
  if (!numberFormats.has(key)) numberFormats.set(key, new Intl.NumberFormat(language.tag, options));
  return numberFormats.get(key).format(value);
}

/**
 * Format seconds since 1970, in the reader's regional form of the language, such as en-GB.
 * @param {Intl.DateTimeFormatOptions} options
 */
export function date(seconds, options) {
  const regional = navigator.languages.find((tag) => tag.startsWith(`${language.tag}-`));
  return new Intl.DateTimeFormat(regional ?? language.tag, options).format(1000 * seconds);
}

function assembled(parts) {
  const flat = parts.flat(Infinity).map((part) => (typeof part === "number" ? number(part) : part));
  return flat.some((part) => part instanceof Node) ? flat : flat.join("");
}

const PARTICLE = /^([^\p{L}\p{N}\s]*)(이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로)/u;

const wordsOf = (value) =>
  [value]
    .flat(Infinity)
    .map((part) => part?.textContent ?? part)
    .join("");

/** A Korean particle takes the form that suits the value before it, as in rollwise/text/languages.py. */
function afterValue(value, text) {
  return text.replace(PARTICLE, (_, marks, both) => {
    const last = wordsOf(value).match(/([\p{L}\p{N}])[^\p{L}\p{N}]*$/u)?.[1] ?? "";
    const final = /[가-힣]/.test(last) ? (last.charCodeAt(0) - 0xac00) % 28 : null;
    const isClosed = final === null ? /[013678lmnkg]/i.test(last) : final > 0;
    const isL = final === null ? /[178l]/i.test(last) : final === 8;
    if (both === "(으)로") return marks + (isClosed && !isL ? "으로" : "로");
    return marks + both[isClosed ? 0 : 2];
  });
}

/** French "d(e)" and "qu(e)" lose their e before a vowel, as in rollwise/text/languages.py. */
function beforeValue(text, value) {
  return text.replace(/\b(d|qu)\(e\) $/i, (_, word) =>
    /^[aeiouæœø]/i.test(wordsOf(value).normalize("NFD")) ? `${word}’` : `${word}e `,
  );
}

function filled(template, values) {
  // Splitting by a pattern with a group leaves each name at an odd index.
  const parts = template.split(/\{(\w+)\}/);
  const value = (at) => values[parts[at]];
  const fitted = (text, at) => beforeValue(afterValue(value(at - 1), text), value(at + 1));
  return assembled(parts.map((part, at) => (at % 2 ? value(at) : fitted(part, at))));
}

/** A sentence or a phrase: `msg("{name}’s turn", { name })`. */
export const msg = (template, values = {}) => filled(language.gettext(template), values);

/** A message whose form depends on a number, which its templates call `count`. */
export const plural = (one, many, count, values = {}) =>
  filled(language.ngettext(one, many, count), { ...values, count });

/** Sentences or items one after another. Null, false and "" are left out. */
export function joined(parts, separator = " ") {
  const kept = parts.filter((part) => part || part === 0);
  return assembled(kept.map((part, at) => (at ? [separator, part] : part)));
}

/** Items as a sentence lists them: "a, b and c". */
export function listed(items) {
  if (items.length < 2) return joined(items);
  return msg("{others} and {last}", {
    others: joined(items.slice(0, -1), ", "),
    last: items.at(-1),
  });
}
