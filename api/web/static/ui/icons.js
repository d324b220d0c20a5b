import { html } from "../vendor/preact.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  chart: "M5 20v-8M12 20V4M19 20V9",
  check: "M4 13l5 5L20 6",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 .01 0",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  home: "M3 11l9-8 9 8M6 9v11h12V9",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  log: "M4 5h16v11H10l-5 4v-4H4zM8 9h8M8 12.5h5",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M5 12h14",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c1-8 15-8 16 0",
  phone: "M7 3h10v18H7zM11.5 17.5h1",
  pin: "M12 21c-9-10-7-17 0-17s9 7 0 17zM12 9v1",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  robot: "M5 8h14v11H5zM12 8V4M9.5 12v1M14.5 12v1M10 16h4M2 12v3M22 12v3",
  stop: "M12 3a9 9 0 1 0 .01 0M12 7.5v5.5M12 16.5v.1",
  tool: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  turn: "M20 12a8 8 0 1 1-3-6.2L20 8M20 3v5h-5",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/** A button with a picture and no visible words. */
export const IconButton = ({ icon, label, class: extra = "", ...rest }) =>
  html`<button type="button" class="round ${extra}" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;

/** A seat's colour, with its initial or number so that the colour is not the only sign. */
export function Avatar({ seat }) {
  const initial = seat.name ? [...seat.name][0].toUpperCase() : seat.seat + 1;
  return html`<span class="avatar seat-${seat.seat % 8}" aria-hidden="true">
    ${seat.bot ? html`<${Icon} name="robot" /><i>${seat.seat + 1}</i>` : initial}
  </span>`;
}
