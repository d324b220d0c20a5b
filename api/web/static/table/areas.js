// The rectangles that a rulebook marks out on a grid: whose they are, and how full.
import { html } from "../vendor/preact.js";
import { nameOf } from "../lib/words.js";
import { CELL } from "./camera.js";
import { isLaid, seatFor } from "./places.js";

const span = (from, to) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
const pixels = (cells) => `${cells * CELL}px`;

/** The cells that must be in sight for the areas and their names to be. */
export const cornersOf = ({ hint: { areas = [] } }) =>
  areas.flatMap(({ from, to }) => [from, to, [from[0], Math.min(from[1], to[1]) - 0.6]]);

function Area({ view, place, area: { from, to, seat, label, progress } }) {
  const [xs, ys] = [0, 1].map((axis) => span(from[axis], to[axis]));
  const owner = view.seats[seatFor(view, { seat })];
  const rows = ys.map((y) => xs.map((x) => [x, y]));
  const lines = { rows, columns: xs.map((x) => ys.map((y) => [x, y])) }[progress] ?? [];
  const title = label ?? (owner && nameOf(owner));
  const style = {
    translate: `${pixels(xs[0])} ${pixels(ys[0])}`,
    width: pixels(xs.length),
    height: pixels(ys.length),
  };
  return html`<div class="area ${owner ? `seat-${owner.seat % 8}` : "neutral"}" style=${style} role="group"
      aria-label=${title}>
    ${title && html`<b>${title}</b>`}
    ${lines.map((cells) => {
      // It is written in the cell furthest from the middle of the board, which is filled last.
      const [x, y] = cells.toSorted((a, b) => Math.hypot(...b) - Math.hypot(...a))[0];
      const filled = cells.filter((cell) => isLaid(place, cell)).length;
      return html`<span style=${{ translate: `${pixels(x - xs[0])} ${pixels(y - ys[0])}` }}>${filled}/${cells.length}</span>`;
    })}
  </div>`;
}

export const Areas = ({ view, place }) =>
  (place.hint.areas ?? []).map(
    (area) => html`<${Area} key=${area.id} view=${view} place=${place} area=${area} />`,
  );
