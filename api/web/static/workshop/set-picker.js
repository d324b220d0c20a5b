// Which set is open, and naming, adding and deleting sets.
import { html, useState } from "../vendor/preact.js";
import { counted } from "../lib/words.js";
import { Select } from "../start/fields.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";
import { tidied } from "./files.js";
import { changeSet, deleteSet, NAME_CHARACTERS, newSet } from "./sets.js";

function Naming({ title, set, others, onSave, onClose, children }) {
  const [name, setName] = useState(set.name);
  const taken = others.some((other) => other.id !== set.id && other.name === tidied(name));
  function submit(event) {
    event.preventDefault();
    if (!tidied(name) || taken) return;
    changeSet(set, { name: tidied(name) });
    onSave(set.id);
    onClose();
  }
  const selectAll = (input) =>
    input &&
    !input.dataset.seen &&
    queueMicrotask(() => ((input.dataset.seen = 1), input.focus(), input.select()));
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form class="naming" onSubmit=${submit}>
      <input ref=${selectAll} type="text" aria-label="Name of the set" required maxlength=${NAME_CHARACTERS}
        placeholder="Grandma's rules" value=${name} onInput=${({ target }) => setName(target.value)} />
      ${taken && html`<p class="note" role="alert">Another set has this name.</p>`}
      <p class="buttons"><button class="primary"><${Icon} name="check" />Save</button>${children}</p>
    </form>
  <//>`;
}

export function SetPicker({ sets, set, onPick }) {
  const [naming, setNaming] = useState(null);
  const close = () => setNaming(null);
  function remove() {
    if (set.rules.length && !confirm(`Delete “${set.name}” and its ${counted(set.rules.length, "rule")}?`))
      return;
    deleteSet(set);
    onPick(null);
    close();
  }
  const renaming = naming?.id === set.id;
  return html`<header class="set-picker">
      ${
        sets.length > 1
          ? html`<${Select} aria-label="Set of rules" value=${set.id} onChange=${onPick}
            choices=${sets.map(({ id, name }) => [id, name])} />`
          : html`<h2>${set.name}</h2>`
      }
      <${IconButton} icon="tool" label="Rename or delete this set" onClick=${() => setNaming(set)} />
      <button onClick=${() => setNaming(newSet(set.variant))}><${Icon} name="plus" />New set</button>
    </header>
    ${
      naming &&
      html`<${Naming} title=${renaming ? "This set" : "New set"} set=${naming} others=${sets} onSave=${onPick}
        onClose=${close}>
        ${renaming && html`<button type="button" onClick=${remove}><${Icon} name="bin" />Delete the set</button>`}
      <//>`
    }`;
}
