// What a guest should know before sitting down to rules that the host wrote.
import { html } from "../vendor/preact.js";
import { Icon } from "../ui/icons.js";

/** Lines, each of which is two spaces further in than the one that it belongs to, as lists within lists. */
function Nested({ lines }) {
  const items = [];
  for (const line of lines) {
    if (line.startsWith("  ") && items.length) items.at(-1).within.push(line.slice(2));
    else items.push({ text: line.trim(), within: [] });
  }
  return (
    items.length > 0 &&
    html`<ul>${items.map(({ text, within }) => html`<li>${text}<${Nested} lines=${within} /></li>`)}</ul>`
  );
}

const Audit = ({ title, audit }) =>
  html`<div>
    <h3>“${title}”</h3>
    ${audit.warnings.map((warning) => html`<p class="caution"><${Icon} name="eye" /><b>${warning}</b></p>`)}
    <details open=${audit.does.length <= 12}>
      <summary>What it does</summary>
      ${audit.does.length ? html`<${Nested} lines=${audit.does} />` : html`<p>It changes nothing.</p>`}
    </details>
  </div>`;

export const PostedRules = ({ variant }) =>
  html`<section class="panel posted" aria-label="The host's own rules">
    <h2><${Icon} name="stop" />The host wrote some of these rules</h2>
    <p>They did not come with the game. Here is what they do, in the server's words and not the host's.</p>
    ${variant.house_rules_in_force.filter(({ audit }) => audit).map((rule) => html`<${Audit} ...${rule} />`)}
  </section>`;
