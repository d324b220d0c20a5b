// Values of vars and choices, as pictures where there are any.
import { html } from "../vendor/preact.js";
import { nameOf, spoken } from "../lib/words.js";
import { Marker, Picture } from "../ui/art.js";
import { Avatar } from "../ui/icons.js";

const MOST_COUNTERS = 10;

export function Value({ art, view, type, value }) {
  if (value === null) return "none";
  if (type.startsWith("list of ")) {
    return value.map(
      (item) => html`<span><${Value} art=${art} view=${view} type=${type.slice(8)} value=${item} /></span>`,
    );
  }
  if (type === "piece") return html`<${Picture} art=${art} kind=${value} />`;
  if (type === "seat" && view.seats[value])
    return html`<${Avatar} seat=${view.seats[value]} />${nameOf(view.seats[value])}`;
  if (type === "cell") return value.join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return String(value);
  return html`${art.hasMarker(value) && html`<${Marker} art=${art} name=${value} />`}${spoken(value)}`;
}

function Var({ art, view, name, value }) {
  const {
    show,
    die = Object.keys(art.variant.dice)[0],
    marker = "circle",
    values = {},
  } = art.hint("vars", name);
  const { type, about } = art.variant.vars[name];
  const label = art.label("vars", name);
  if (show === "hidden" || show === "marker" || value === null || value === false || value.length === 0)
    return null;
  const faces = [value].flat();
  if (show === "dice" && faces.every((face) => art.variant.dice[die]?.faces.includes(face))) {
    return html`<span key=${String(value)} class="dice" role="img" aria-label="${label}: ${faces.join(", ")}">
      ${faces.map((face) => html`<img src=${art.die(die, face)} alt="" />`)}
    </span>`;
  }
  if (show === "counters" && value > 0 && value <= MOST_COUNTERS) {
    return html`<span class="counters" role="img" aria-label="${label}: ${value}" title=${label}>
      ${Array.from({ length: value }, () => html`<${Marker} art=${art} name=${marker} />`)}
    </span>`;
  }
  const shown = Object.hasOwn(values, value)
    ? values[value]
    : html`<${Value} art=${art} view=${view} type=${type} value=${value} />`;
  return html`<span class="var" title=${about}>
    ${value === true ? html`<b>${label}</b>` : html`${label}<b>${shown}</b>`}</span>`;
}

export const Vars = ({ art, view, vars }) =>
  Object.entries(vars).map(
    ([name, value]) => html`<${Var} key=${name} art=${art} view=${view} name=${name} value=${value} />`,
  );
