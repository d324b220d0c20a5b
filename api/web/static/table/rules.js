// Draws the server's outline of the rules, with whatever a house rule added or changed marked as such.
import { html } from "../vendor/preact.js";
import { classes } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";

const Notes = ({ ruling, assumed }) => html`
  ${ruling && html`<small><b>Ruling:</b> ${ruling}</small>`}
  ${assumed && html`<small><b>Assumed:</b> ${assumed}</small>`}`;

const Change = ({ type, text }) =>
  type === "no_longer" ? html`<small><b>No longer:</b> <del>${text}</del></small>` : html`<small>${text}</small>`;

const HouseRule = ({ line }) => html`<li><div class="house">
  <b>${line.lead}</b>${line.text && html`<small>${line.text}</small>`}
  ${line.within.map((change) => html`<${Change} ...${change} />`)}
  <${Notes} ...${line} />
</div></li>`;

function Rule({ line, titles }) {
  return html`<li data-type=${line.type} data-path=${line.path}>
    <div class=${classes(line.house_rules.length && "house")}>
      ${line.lead && html`<b>${line.lead}. </b>`}
      ${line.text}
      <${Notes} ...${line} />
      ${line.house_rules.map((id) => html`<span class="badge"><${Icon} name="home" />House rule: ${titles[id]}</span>`)}
    </div>
    <${Lines} lines=${line.within} titles=${titles} />
  </li>`;
}

const Lines = ({ lines, titles }) =>
  lines.length > 0 &&
  html`<ul>${lines.map((line) => html`<${line.type === "house_rule" ? HouseRule : Rule} line=${line} titles=${titles} />`)}</ul>`;

/** How to play comes first, since the pieces and the table are in sight. */
export function Rules({ variant }) {
  const titles = Object.fromEntries(variant.house_rules_in_force.map(({ id, title }) => [id, title]));
  return html`<div class="rules">
    ${variant.outline
      .toSorted((a, b) => a.in_sight - b.in_sight)
      .map(({ heading, lines }) => html`<h3>${heading}</h3><${Lines} lines=${lines} titles=${titles} />`)}
  </div>`;
}

export const RulesDialog = ({ variant, onClose }) =>
  html`<${Dialog} title="Rules" class="wide" onClose=${onClose}><${Rules} variant=${variant} /><//>`;
