// Building elements. Strings only ever become text nodes, so a name is never read as markup.

import { number } from "./messages.js";

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag || "div");
  if (classes.length) node.classList.add(...classes);
  if (parts[0]?.constructor === Object) set(node, parts.shift());
  return fill(node, parts);
}

/**
 * An HTML element: `h("button.main", { onclick }, "Roll")`.
 * @type {<Selector extends string>(selector: Selector, ...parts) => Page.ElementFor<Selector>}
 */
export const h = (selector, ...parts) =>
  build((tag) => document.createElement(tag), selector, parts);

/**
 * An SVG element, written like `h`.
 * @type {(selector: string, ...parts) => SVGElement}
 */
export const svg = (selector, ...parts) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, parts);

/**
 * Set attributes, `--custom` properties and `onevent` listeners. Null or false removes one.
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} node
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value == null) node.removeAttribute(name);
    else if (name.startsWith("aria-")) node.setAttribute(name, value);
    else if (value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

/**
 * Replace a node's children. Lists are flattened; null, false and "" are left out.
 * @template {Element} Target
 * @param {Target} node
 */
export function fill(node, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  node.replaceChildren(...kept.map((child) => (typeof child === "number" ? number(child) : child)));
  return node;
}

/** Attributes that disable a control and show `why` on a tap. A falsy `why` enables it. */
export const disabledBecause = (why) => ({
  "aria-disabled": Boolean(why),
  "data-why": why || null,
});

/** The dialogs that are open, the topmost last. */
export const openDialogs = () =>
  [...document.querySelectorAll("dialog")].filter(({ open }) => open);

export const range = (length) => Array.from({ length }, (_, at) => at);

/** Draw again whenever a node's size changes. */
export function onResize(node, draw) {
  new ResizeObserver(([{ contentRect: size }]) => {
    if (size.width && size.height) draw(size.width, size.height);
  }).observe(node);
}

const styles = [];

/** Load the style sheet that lies beside a module: `useStyle(import.meta.url)`. */
export function useStyle(moduleUrl) {
  const link = h("link", { rel: "stylesheet", href: moduleUrl.replace(/\.js$/, ".css") });
  styles.push(new Promise((done) => set(link, { onload: done, onerror: done })));
  document.head.append(link);
}

export const stylesLoaded = () => Promise.all(styles);
