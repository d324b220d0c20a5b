// The rules in force, in the rulebook's words, with whatever a house rule added or changed marked as such.
import { html } from "../vendor/preact.js";
import { spoken, withNames } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";

const HEADINGS = {
  game: "The game",
  deck: "The pieces",
  options: "Options",
  zones: "The table",
  vars: "Keeping track",
  setup: "Setting up",
  start: "Setting up",
  turn: "Each turn",
  after_turn: "After each turn",
  actions: "Moves",
  routines: "Along the way",
  triggers: "After a move",
  endings: "The end",
};
const LAST = ["options", "deck", "zones", "vars"]; // reference, not how to play

function Rule({ variant, rule }) {
  const titles = variant.house_rules_in_force
    .filter(({ id }) => id === rule.source || rule.changed_by?.includes(id))
    .map(({ title }) => title);
  const option = rule.type === "option" && variant.options[rule.id];
  const value = option && (option.type === "bool" ? (option.value ? "yes" : "no") : option.value);
  return html`<li class="${rule.type} ${titles.length ? "house" : ""}">
    ${rule.type === "action" && html`<b>${spoken(variant.actions[rule.id]?.label ?? rule.id)}. </b>`}
    ${option && html`<b>${spoken(rule.id)}: ${value}. </b>`}
    ${withNames(rule.text)}
    ${rule.ruling && html`<small><b>Ruling:</b> ${withNames(rule.ruling)}</small>`}
    ${rule.assumed && html`<small><b>Assumed:</b> ${rule.assumed}</small>`}
    ${titles.map((title) => html`<span class="badge"><${Icon} name="home" />House rule: ${title}</span>`)}
  </li>`;
}

export function Rules({ variant }) {
  const sections = new Map();
  const told = variant.rules.filter(
    ({ text, ruling, assumed, type }) => text || ruling || assumed || type === "action",
  );
  for (const rule of told.toSorted((a, b) => LAST.indexOf(a.section) - LAST.indexOf(b.section))) {
    const heading = HEADINGS[rule.section] ?? spoken(rule.section);
    sections.set(heading, [...(sections.get(heading) ?? []), rule]);
  }
  const removed = (id) =>
    variant.changes.filter(({ house_rule, op, was }) => house_rule === id && op === "remove" && was);
  return html`<div class="rules">
    ${
      variant.house_rules_in_force.length > 0 &&
      html`<h3>House rules</h3>
      <ul>
        ${variant.house_rules_in_force.map(
          ({ id, title, about }) => html`<li class="house">
            <b>${title}</b>${about && html`<small>${about}</small>`}
            ${removed(id).map(({ was }) => html`<small><b>No longer:</b> <del>${was}</del></small>`)}
          </li>`,
        )}
      </ul>`
    }
    ${[...sections].map(
      ([heading, rules]) => html`<h3>${heading}</h3>
        <ul>${rules.map((rule) => html`<${Rule} variant=${variant} rule=${rule} />`)}</ul>`,
    )}
  </div>`;
}

export const RulesDialog = ({ variant, onClose }) =>
  html`<${Dialog} title="Rules" class="wide" onClose=${onClose}><${Rules} variant=${variant} /><//>`;
