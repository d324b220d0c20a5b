// Getting a set to another device, and rules in from files.
import { html, useRef } from "../vendor/preact.js";
import { download } from "../lib/download.js";
import { useLoad, useTask } from "../lib/hooks.js";
import { listed } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Link } from "../ui/link.js";
import { Dialog, Trouble } from "../ui/notices.js";
import { filesOf, opened } from "./files.js";
import { packed } from "./links.js";
import { receiveSet } from "./sets.js";

export const save = ({ name, text }) => download(name, text, "application/yaml");

export function ShareDialog({ set, onClose }) {
  const { value: code } = useLoad(() => packed(set), [JSON.stringify(set)]);
  return html`<${Dialog} title="Share “${set.name}”" onClose=${onClose}>
    ${code && html`<${Link} to="#/workshop/${set.variant}?rules=${code}" />`}
    <small>Whoever opens it gets a copy of these rules as they are now.</small>
  <//>`;
}

/** A browser may refuse a page's second download in a row, so several files take a tap each. */
export const FilesDialog = ({ game, set, onClose }) =>
  html`<${Dialog} title="Download “${set.name}”" onClose=${onClose}>
    <p>A rule written in YAML is a file of its own.</p>
    <div class="offers">
      ${filesOf(set, game.shipped).map(
        (file) => html`<button onClick=${() => save(file)}><${Icon} name="download" />
          <span>${file.title}<small>${file.name}</small></span></button>`,
      )}
    </div>
  <//>`;

/** Files that are opened together make one set, in this game unless they are all for another. */
async function openAll(files, { variant, variants }) {
  const read = await Promise.all(files.map(opened));
  const known = ({ games }) => games.filter((id) => variants.some((each) => each.id === id));
  const fits = (id) => read.every((file) => !known(file).length || known(file).includes(id));
  const id = [variant.id, ...read.flatMap(known)].find(fits);
  if (!id)
    throw new Error(
      `${listed(files.map(({ name }) => name))} are not for the same game. Open one at a time.`,
    );
  const { name } = read.find(({ rules }) => !rules[0]?.yaml) ?? read[0];
  return [id, receiveSet({ variant: id, name, rules: read.flatMap(({ rules }) => rules) })];
}

export function OpenFiles({ game, onOpened }) {
  const input = useRef();
  const task = useTask();
  function chosen({ target }) {
    const files = [...target.files];
    target.value = "";
    if (files.length) task.run(async () => onOpened(...(await openAll(files, game))));
  }
  return html`<button onClick=${() => input.current.click()}><${Icon} name="upload" />Open a file</button>
    <input ref=${input} type="file" multiple hidden onChange=${chosen} />
    <${Trouble} error=${task.error} />`;
}
