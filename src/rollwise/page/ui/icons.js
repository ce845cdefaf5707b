// Line icons, and the shape that marks each seat so that no one has to tell colours apart.

import { h, svg } from "../lib/dom.js";
import { msg } from "../lib/messages.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M6 14l6-6 6 6",
  down: "M6 10l6 6 6-6",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.4a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 2M12 17v.1",
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 21h4",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  redo: "M16 4l5 5-5 5M21 9H10a6 6 0 0 0 0 12h4",
  faster: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  settings: "M3 7h9M18 7h3M3 17h3M12 17h9M15 4a3 3 0 1 0 .01 0M9 14a3 3 0 1 0 .01 0",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  history: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 8l5-5 5 5M5 20h14",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  check: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1M12 17.5v.1",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  target: "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12v.1",
  people:
    "M9 4.5a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 6.5 0 0 1 13 0M16 5a3.5 3.5 0 0 1 0 6.5M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
};

const SEAT_SHAPES = [
  "M12 3a9 9 0 1 0 .01 0z",
  "M12 1.5L22.5 12 12 22.5 1.5 12z",
  "M12 2.5L22 20.5H2z",
  "M4 4h16v16H4z",
  "M12 1.5l3.2 6.8 7.3 1-5.4 5.1 1.4 7.3L12 18.2l-6.5 3.5 1.4-7.3L1.5 9.3l7.3-1z",
  "M8.5 2.5h7v6h6v7h-6v6h-7v-6h-6v-7h6z",
  "M12 21.5C5 16 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7.5-10 13z",
  "M4 2.5h16L14.5 12l5.5 9.5H4L9.5 12z",
];

const picture = (selector, ...parts) =>
  svg(selector, { viewBox: "0 0 24 24", "aria-hidden": true }, parts);

export const icon = (name) => picture("svg.icon", svg("path", { d: ICONS[name] }));

export const iconLink = (selector, href, name, label) => h(selector, { href }, icon(name), label);

export const seatColour = (seat) => `var(--seat-${seat})`;

export const seatShape = (seat) =>
  svg("path.seat-shape", { d: SEAT_SHAPES[seat], "--seat": seatColour(seat) });

export const seatMarker = (seat) => picture("svg.seat-marker", seatShape(seat));

/** A button that shows only an icon. */
export const iconButton = (name, label, onclick, key) =>
  h(
    "button.tool",
    {
      type: "button",
      "aria-label": label,
      "aria-keyshortcuts": key,
      title: key?.length === 1 ? msg("{action} ({key})", { action: label, key }) : label,
      onclick,
    },
    icon(name),
  );
