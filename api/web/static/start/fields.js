// Form fields that the set-up page and the workshop share.
import { html } from "../vendor/preact.js";
import { settings } from "../lib/storage.js";
import { spoken } from "../lib/words.js";

export const Field = ({ label, about, children }) =>
  html`<label class="field">
    <span><b>${label}</b>${about && html`<small>${about}</small>`}</span>${children}</label>`;

/** `choices` is a list of [value, words]. */
export const Select = ({ value, choices, onChange, ...rest }) =>
  html`<select onChange=${(event) => onChange(choices[event.target.selectedIndex][0])} ...${rest}>
    ${choices.map(
      ([choice, words]) => html`<option value=${String(choice)} selected=${choice === value}>
      ${words}</option>`,
    )}
  </select>`;

export const Tick = ({ checked, onChange, ...rest }) =>
  html`<input type="checkbox" checked=${checked}
    onChange=${(event) => onChange(event.target.checked)} ...${rest} />`;

export const Text = ({ value, onChange, ...rest }) =>
  html`<input type="text" value=${value} onInput=${(event) => onChange(event.target.value)} ...${rest} />`;

export const Whole = ({ value, onChange, ...rest }) =>
  html`<input type="number" required step="1" value=${value}
    onInput=${({ target }) => onChange(target.value === "" ? "" : Number(target.value))} ...${rest} />`;

export function OptionInput({ option, value, onChange }) {
  if (option.type === "bool") return html`<${Tick} checked=${value} onChange=${onChange} />`;
  if (option.type === "int") {
    return html`<${Whole} min=${option.min} max=${option.max} value=${value} onChange=${onChange} />`;
  }
  const choices = option.values.map((word) => [word, spoken(word)]);
  return html`<${Select} value=${value} choices=${choices} onChange=${onChange} />`;
}

export const KeyField = ({ server }) =>
  server.key_required &&
  html`<${Field} label="Server key"
    about="This server asks for its key before it starts a game or reads a rule.">
    <input type="password" required pattern="[ -~]+" defaultValue=${settings.get().apiKey}
      onChange=${({ target }) => settings.update({ apiKey: target.value.replace(/[^ -~]/g, "") })} />
  <//>`;
