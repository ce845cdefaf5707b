// Edits to one box. Each returns new rules, with `points`, `drop`, `boxes` and `order` changed.

/** @typedef {Api.EditableBox} Box */

/** The index of a box in `rules.boxes`, or -1 if the house rules do not define it. */
const placeOf = (rules, /** @type {Box} */ box) =>
  (rules.boxes ?? []).findIndex(({ name }) => name === box?.written);

function withoutPoints(rules, /** @type {Box} */ box) {
  const { [box?.name]: _, ...points } = rules.points ?? {};
  return { ...rules, points };
}

/** The rules with `box` changed to `{ name, ...definition }`, or that added if `box` is null. */
export function withBox(rules, /** @type {Box} */ box, changed) {
  const at = placeOf(rules, box);
  const boxes = [...(rules.boxes ?? [])];
  boxes[at < 0 ? boxes.length : at] = changed;
  const order = rules.order?.map((name) => (name === box?.name ? changed.name : name));
  return { ...withoutPoints(rules, box), boxes, order };
}

export function withoutBox(rules, /** @type {Box} */ box, isUsual) {
  const place = placeOf(rules, box);
  return {
    ...withoutPoints(rules, box),
    boxes: (rules.boxes ?? []).filter((_, at) => at !== place),
    drop: [...(rules.drop ?? []), ...(isUsual ? [box.name] : [])],
    order: rules.order?.filter((name) => name !== box.name),
  };
}

const CARD_KEYS = ["points", "drop", "boxes", "order"];

/**
 * What dropping a box removed from the rules, so that it can be put back. That includes any house
 * rule that has no meaning without the box, such as the kind of joker.
 * @param {Box} box
 */
export function removedWith(box, before, after) {
  const isGone = (key) => !CARD_KEYS.includes(key) && !(key in after);
  return {
    others: Object.fromEntries(Object.entries(before).filter(([key]) => isGone(key))),
    points: before.points?.[box.name],
    definition: before.boxes?.[placeOf(before, box)],
  };
}

/**
 * The rules with a dropped box put back. Without `removed`, the box is as its rule set has it.
 * `card` is all the boxes that the card is to have, from the top down.
 * @param {Page.Rules} rules
 * @param {Box} box
 * @param {boolean} isUsual
 * @param {Box[]} card
 */
export function withBoxBack(rules, box, isUsual, card, removed = {}) {
  const defined = [...(rules.boxes ?? []), removed.definition].filter(Boolean);
  return {
    ...removed.others,
    ...rules,
    points: { ...rules.points, [box.name]: removed.points },
    drop: (rules.drop ?? []).filter((name) => !isUsual || name !== box.name),
    boxes: card.flatMap(({ written }) => defined.filter(({ name }) => name === written)),
    order: card.filter(({ upper }) => !upper).map(({ name }) => name),
  };
}
