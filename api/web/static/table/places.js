// Turns a view's zones into places on the table, and finds the place at which a choice can be pointed.

import { keyOf } from "../client/index.js";

const SHORT_ROW = { shared: 6, own: 14 };

function layoutOf(art, name, zone, contents) {
  const hinted = art.hint("zones", name).layout;
  if (hinted === "hidden") return hinted;
  if (zone.grid) return "grid";
  if (hinted) return hinted;
  if (zone.fanned) return "row";
  if (["nobody", "top"].includes(zone.seen_by)) return "stack";
  if (isSource(art.variant, name)) return "row";
  return contents.count <= SHORT_ROW[zone.per ? "own" : "shared"] ? "row" : "stack";
}

/** Whether some move picks its piece from this zone. */
export const isSource = (variant, name) =>
  Object.values(variant.actions).some(({ choices }) => choices.some(({ zone }) => zone === name));

/** The seat that a hint names, or null. */
export function seatFor({ seats, opener = 0 }, { seat, from_opener }) {
  return seat < seats.length ? (seat + (from_opener ? opener : 0)) % seats.length : null;
}

export const isLaid = ({ pieces }, cell) => pieces.some((piece) => keyOf(piece.cell) === keyOf(cell));

/** Whether a line of the log is pointing at this place. */
export const isLit = (place, lit) => lit?.zone === place.name && (!place.zone.per || lit.seat === place.seat);

/** Each is {key, name, seat (null if shared), layout, label, hint, zone, count, pieces}. */
export function placesOf(art, view) {
  const place = (name, contents, owner) => {
    const zone = art.variant.zones[name];
    const hint = art.hint("zones", name);
    const seat = owner ?? seatFor(view, hint);
    const layout = layoutOf(art, name, zone, contents);
    return {
      ...contents,
      key: `${seat}/${name}`,
      name,
      seat,
      layout,
      label: art.label("zones", name),
      hint,
      zone,
    };
  };
  return [
    ...Object.entries(view.zones).map(([name, contents]) => place(name, contents, null)),
    ...view.seats.flatMap(({ seat, zones }) =>
      Object.entries(zones).map(([name, contents]) => place(name, contents, seat)),
    ),
  ].filter(({ layout }) => layout !== "hidden");
}

/** The pieces of a row as they are shown: sorted if the rulebook asks, and hidden ones as {}. */
export function rowOf(art, { pieces, count, hint }) {
  const row = [...Array.from({ length: count - pieces.length }, () => ({})), ...pieces];
  if (!hint.sort || row.some(({ kind }) => kind === undefined)) return row;
  const compare = (a, b) => {
    const [one, other] = [art.kinds.get(a.kind), art.kinds.get(b.kind)];
    for (const attribute of hint.sort) {
      const [x, y] = [one.attributes[attribute] ?? null, other.attributes[attribute] ?? null];
      if (x !== y) return x === null ? 1 : y === null || x < y ? -1 : 1;
    }
    return one.order - other.order;
  };
  return row.sort(compare);
}

/** Whether this is the sort of place that the choice is made from, whatever is on offer now. */
export function suits(place, choice, you) {
  if (!choice || choice.set) return false;
  if (place.layout === "chain") return place.hint.choice === choice.id;
  if (choice.type === "cell") return place.layout === "grid" && (choice.zone ?? place.name) === place.name;
  if (choice.type !== "piece" || place.layout !== "row") return false;
  return choice.zone ? choice.zone === place.name && [null, you].includes(place.seat) : place.seat === you;
}

/** The places at which all of a step's values can be tapped. With none, they are offered as buttons. */
export function homesOf({ choice, values }, places, view) {
  const shows = (place, value) => {
    if (place.layout === "chain") return (place.hint.ends ?? []).some((name) => view.vars[name] === value);
    return place.layout === "grid" ? value !== null : place.pieces.some(({ kind }) => kind === value);
  };
  const homes = places.filter(
    (place) => suits(place, choice, view.you) && values.every((value) => shows(place, value)),
  );
  return choice?.type === "piece" ? homes.slice(0, 1) : homes;
}

/** A partial move's value for its last choice of a type. */
export function chosen(variant, partial, type) {
  const choices = variant.actions[partial.action].choices;
  return partial[
    choices.findLast((choice) => choice.type === type && !choice.set && choice.id in partial)?.id
  ];
}
