// The rules in force, as `turnout explain` tells them, with whatever a house rule added or changed marked as such.
import { html } from "../vendor/preact.js";
import { classes, spoken, withNames } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";

// Each heading gathers these sections. How to play comes first, since the pieces and the table are in sight.
const CHAPTERS = {
  "The game": ["game"],
  "Setting up": ["setup", "start"],
  "At the start of each turn": ["turn"],
  "The order of play": ["next_player", "phases"],
  "What you can do": ["actions"],
  "After a move": ["triggers"],
  "At the end of each turn": ["after_turn"],
  "How things are done": ["routines", "define"],
  "How the game ends": ["endings"],
  "Who wins": ["scoring"],
  Options: ["options"],
  "The pieces": ["deck"],
  "The table": ["zones"],
  "What to keep track of": ["vars"],
};
const NAMED = ["zone", "var", "option", "phase", "action"];
const ALWAYS_SHOWN = ["option", "phase", "action"];
const HOLD_NOTHING = ["about", "scoring"];
const OUT_OF_TURN = { anyone: "also out of turn", others: "only out of turn" };

const isUnder = (path, ...holders) => holders.some((holder) => `${path}.`.startsWith(`${holder}.`));

const isShown = ({ text, ruling, assumed, type }) => text || ruling || assumed || ALWAYS_SHOWN.includes(type);

/** Puts each rule in the `within` of the nearest one above it. "Otherwise" stands level with its "If". */
function nested(rules) {
  const top = { within: [] };
  const open = [];
  for (const rule of rules) {
    while (open.length && !isUnder(rule.path, open.at(-1).path)) open.pop();
    const node = { ...rule, inherited: open.at(-1)?.source, within: [] };
    if (open.length && rule.path === `${open.at(-1).path}.otherwise`) open.pop();
    (open.at(-1) ?? top).within.push(node);
    if (!HOLD_NOTHING.includes(rule.type)) open.push(node);
  }
  return top.within;
}

function whenOpen({ phases, by }) {
  const during = phases.length && `during ${phases.join(" or ").replace(/[_-]/g, " ")}`;
  return [during, OUT_OF_TURN[by]].filter(Boolean).join(", ");
}

function lead(variant, { type, id }) {
  if (type === "option") {
    const { type, value } = variant.options[id];
    return `${spoken(id)}: ${type === "bool" ? (value ? "yes" : "no") : value}`;
  }
  const action = type === "action" && variant.actions[id];
  const grid = type === "zone" && variant.zones[id]?.grid;
  const aside = action ? whenOpen(action) : grid?.width && `${grid.width} by ${grid.height}`;
  return spoken(action ? action.label : id) + (aside ? ` (${aside})` : "");
}

const Notes = ({ ruling, assumed }) => html`
  ${ruling && html`<small><b>Ruling:</b> ${withNames(ruling)}</small>`}
  ${assumed && html`<small><b>Assumed:</b> ${assumed}</small>`}`;

function Rule({ variant, rule }) {
  const titles = variant.house_rules_in_force
    .filter(({ id }) => rule.changed_by.includes(id) && id !== rule.inherited)
    .map(({ title }) => title);
  return html`<li data-type=${rule.type} data-path=${rule.path}>
    <div class=${classes(titles.length && "house")}>
      ${NAMED.includes(rule.type) && html`<b>${lead(variant, rule)}. </b>`}
      ${withNames(rule.text)}
      <${Notes} ...${rule} />
      ${titles.map((title) => html`<span class="badge"><${Icon} name="home" />House rule: ${title}</span>`)}
    </div>
    <${List} variant=${variant} rules=${rule.within} />
  </li>`;
}

const List = ({ variant, rules }) =>
  rules.length > 0 &&
  html`<ul>${rules.map((rule) => html`<${Rule} variant=${variant} rule=${rule} />`)}</ul>`;

/** A sentence for a change that took no words away, and that no mark in the chapters tells of. */
function untold({ rules }, { house_rule, op, path }) {
  const steps = path.split(".");
  const named = (step) => `“${step.replace(/[_-]/g, " ")}”`;
  if (isUnder(path, "display", "deck.art")) return "It changes how the table looks.";
  if (isUnder(path, "players", "teams")) return "It changes who plays.";
  if (op === "remove") {
    const listed = rules.some((rule) => [path, steps.slice(0, -1).join(".")].includes(rule.path));
    return !listed && `It takes out ${named(steps.at(-1))}.`;
  }
  const marked = rules.some((rule) => isShown(rule) && rule.changed_by.includes(house_rule));
  return !marked && `It changes ${named(steps.at(-2) ?? path)}.`;
}

function HouseRule({ variant, rule }) {
  const changes = variant.changes.filter(({ house_rule }) => house_rule === rule.id);
  const distinct = (tell) => [...new Set(changes.map(tell).filter(Boolean))];
  return html`<li><div class="house">
    <b>${rule.title}</b>${rule.about && html`<small>${withNames(rule.about)}</small>`}
    <${Notes} ...${rule} />
    ${distinct(({ was }) => was).map((was) => html`<small><b>No longer:</b> <del>${withNames(was)}</del></small>`)}
    ${distinct((change) => !change.was && untold(variant, change)).map((line) => html`<small>${line}</small>`)}
  </div></li>`;
}

export function Rules({ variant }) {
  const shown = variant.rules.filter(isShown);
  return html`<div class="rules">
    ${
      variant.house_rules_in_force.length > 0 &&
      html`<h3>House rules</h3>
      <ul>${variant.house_rules_in_force.map((rule) => html`<${HouseRule} variant=${variant} rule=${rule} />`)}</ul>`
    }
    ${Object.entries(CHAPTERS).map(([heading, sections]) => {
      const rules = nested(shown.filter(({ section }) => sections.includes(section)));
      return rules.length > 0 && html`<h3>${heading}</h3><${List} variant=${variant} rules=${rules} />`;
    })}
  </div>`;
}

export const RulesDialog = ({ variant, onClose }) =>
  html`<${Dialog} title="Rules" class="wide" onClose=${onClose}><${Rules} variant=${variant} /><//>`;
