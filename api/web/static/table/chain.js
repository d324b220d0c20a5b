// A line of dominoes, turned so that like numbers touch, and bent to fit the table.
import { html } from "../vendor/preact.js";
import { useSize } from "../lib/hooks.js";
import { Picture } from "../ui/art.js";
import { isLit } from "./places.js";

const LARGEST = 62; // pixels to half a domino

/**
 * The middles of `count` dominoes, in halves, along rows `columns` wide. Each row runs back under the one before,
 * and one upright domino joins them. `heading` is quarter turns clockwise from pointing down.
 */
function snake(count, columns) {
  const spots = [];
  let [x, y, east] = [0, 0, true];
  while (spots.length < count) {
    const way = east ? 1 : -1;
    if (east ? x + 2 <= columns : x >= 2) {
      spots.push({ x: x + way, y: y + 0.5, heading: east ? 3 : 1 });
      x += 2 * way;
    } else {
      spots.push({ x: x - way / 2, y: y + 2, heading: 0 });
      [y, east] = [y + 3, !east];
    }
  }
  const reach = (axis, long) =>
    Math.max(...spots.map((spot) => spot[axis] + (spot.heading % 2 === long ? 1 : 0.5)));
  return { spots, width: reach("x", 1), height: reach("y", 0) };
}

function bestSnake(count, size) {
  const layouts = Array.from({ length: 14 }, (_, less) => snake(count, 30 - 2 * less));
  const scaled = layouts.map((layout) => ({
    ...layout,
    unit: Math.min(LARGEST, size.width / (layout.width + 0.4), size.height / (layout.height + 0.4)),
  }));
  return scaled.reduce((best, layout) => (layout.unit > best.unit ? layout : best));
}

export function Chain({ art, view, place, turn, lit }) {
  const [ref, size] = useSize();
  const { halves = [], ends = [] } = place.hint;
  const { spots, width, height, unit } = bestSnake(place.pieces.length + 2, size);
  const [left, top] = [(size.width - width * unit) / 2, (size.height - height * unit) / 2];
  const style = ({ x, y, heading }, flipped) => ({
    width: `${unit}px`,
    height: `${2 * unit}px`,
    translate: `${left + (x - 0.5) * unit}px ${top + (y - 1) * unit}px`,
    rotate: `${((heading + (flipped ? 2 : 0)) % 4) * 90}deg`,
  });

  let open = view.vars[ends[0]];
  const laid = place.pieces.map(({ kind }, index) => {
    const [first, second] = halves.map((name) => art.kinds.get(kind)?.attributes[name]);
    const flipped = first !== open;
    open = flipped ? first : second;
    return html`<${Picture} key=${index} art=${art} kind=${kind} style=${style(spots[index + 1], flipped)}
      class=${isLit(place, lit) && lit.kind === kind ? "lit" : ""} />`;
  });
  const [start, finish] = ends.map((name) => view.vars[name]);
  const offers = [
    [start, spots[0]],
    [finish, spots.at(-1)],
  ]
    .slice(start === finish ? 1 : 0)
    .filter(([number]) => !turn?.sending && turn?.offersAt(place, number).length);
  return html`<section ref=${ref} class="chain" aria-label=${place.label}>
    ${
      laid.length
        ? laid
        : html`<span class="slot"
      style=${style({ x: width / 2, y: height / 2, heading: 3 })} />`
    }
    ${offers.map(
      ([
        number,
        spot,
      ]) => html`<button class="target offer bare" aria-label="The end with ${number}" style=${style(spot)}
        onClick=${() => turn.tap(place, number)} />`,
    )}
  </section>`;
}
