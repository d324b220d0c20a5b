// An event or a refusal as a player would say it: with names, small pictures, and the house rule behind it.
import { html } from "../vendor/preact.js";
import { parts, say } from "../client/index.js";
import { seatName } from "../lib/words.js";
import { Picture } from "../ui/art.js";
import { Icon } from "../ui/icons.js";

// The table's own words for some of the server's.
const TEMPLATES = {
  "table.join.bot": "A robot takes a seat.",
  "table.retire.resigned": "{seat} resigns, and a robot plays on in that seat.",
  "table.retire.timeout": "{seat} is out of time, and a robot plays on in that seat.",
};

function Part({ art, seats, part }) {
  if (typeof part === "string") return part;
  const { type, value, text } = part;
  if (type === "kind" && art.kinds.has(value)) {
    // No name tells one tile of routes from the next as well as its picture does.
    const wordless = art.kinds.get(value).attributes.edges;
    return wordless
      ? html`<${Picture} art=${art} kind=${value} class="inline" title=${text} />`
      : html`<${Picture} art=${art} kind=${value} class="inline" alt="" />${text}`;
  }
  if (type === "list" && value.some((item) => item.type === "kind")) {
    const pictured = (item) =>
      item.type === "kind"
        ? html`<${Picture} art=${art} kind=${item.value} class="inline" title=${item.text} />`
        : ` ${item.text} `;
    if (part.count === 1) return html`<${Part} art=${art} seats=${seats} part=${value[0]} />`;
    return [...value.map(pictured), part.count > value.length && ` and ${part.count - value.length} more`];
  }
  const words = {
    seat: (seat) => seatName(seats, seat),
    cell: (_, { text }) => (text.startsWith("[") ? "this space" : text),
  };
  return say({ template: "{part}", values: { part } }, words);
}

/** A sentence of a house rule is more to the point than the title of them all. */
export function houseRuleOf(variant, { house_rule, rule }) {
  const title = variant.house_rules_in_force.find(({ id }) => id === house_rule)?.title;
  const own = variant.rules.find(
    ({ id, source, section }) => id === rule && source === house_rule && section === "rules",
  );
  return own?.text || title;
}

export const Cause = ({ houseRule }) =>
  houseRule && html`${" "}<span class="cause"><${Icon} name="home" />House rule: ${houseRule}</span>`;

/** `said` has a `message` or only a `text`. `houseRule` names the one that acted. */
export function Sentence({ art, seats, said: { message, text, times }, houseRule }) {
  return html`${message ? parts(message, TEMPLATES[message.id]).map((part) => html`<${Part} art=${art} seats=${seats} part=${part} />`) : text}${
    times > 1 && ` (× ${times})`
  }<${Cause} houseRule=${houseRule} />`;
}
