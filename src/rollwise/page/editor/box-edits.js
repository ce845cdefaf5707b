// A change to one box, as the keys `points`, `drop`, `boxes` and `order` of the rules take it.

/** Where a box is among those that the rules define, or -1. */
const placeOf = (rules, box) => (rules.boxes ?? []).findIndex(({ name }) => name === box?.written);

function withoutPoints(rules, box) {
  const { [box?.name]: _, ...points } = rules.points ?? {};
  return { ...rules, points };
}

/** The rules with `box` changed to `{ name, ...definition }`, or that added if `box` is null. */
export function withBox(rules, box, changed) {
  const at = placeOf(rules, box);
  const boxes = [...(rules.boxes ?? [])];
  boxes[at < 0 ? boxes.length : at] = changed;
  const order = rules.order?.map((name) => (name === box?.name ? changed.name : name));
  return { ...withoutPoints(rules, box), boxes, order };
}

export function withoutBox(rules, box, isUsual) {
  const place = placeOf(rules, box);
  return {
    ...withoutPoints(rules, box),
    boxes: (rules.boxes ?? []).filter((_, at) => at !== place),
    drop: [...(rules.drop ?? []), ...(isUsual ? [box.name] : [])],
    order: rules.order?.filter((name) => name !== box.name),
  };
}

const CARD = ["points", "drop", "boxes", "order"];

/**
 * All that dropping a box took out of the rules. That includes any house rule which has no meaning
 * without the box, such as the kind of joker.
 */
export function takenWith(box, before, after) {
  const isGone = ([key]) => !CARD.includes(key) && !(key in after);
  return {
    others: Object.fromEntries(Object.entries(before).filter(isGone)),
    points: before.points?.[box.name],
    definition: before.boxes?.[placeOf(before, box)],
  };
}

/**
 * The rules with a dropped box back as it was. With nothing `taken`, it is the usual box.
 * `card` lists the boxes as they are then to be, from the top down.
 */
export function withBoxBack(rules, box, isUsual, card, taken = {}) {
  const defined = [...(rules.boxes ?? []), taken.definition].filter(Boolean);
  return {
    ...taken.others,
    ...rules,
    points: { ...rules.points, [box.name]: taken.points },
    drop: (rules.drop ?? []).filter((name) => !isUsual || name !== box.name),
    boxes: card.flatMap(({ written }) => defined.filter(({ name }) => name === written)),
    order: card.filter(({ upper }) => !upper).map(({ name }) => name),
  };
}
