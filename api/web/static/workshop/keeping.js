// Taking rules home: from a table that this device is at, and from the first page to the workshop.
import { html } from "../vendor/preact.js";
import { get } from "../lib/api.js";
import { useTask } from "../lib/hooks.js";
import { counted } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { tidied } from "./files.js";
import { allSets, receiveSet, useSets } from "./sets.js";

async function keep(id) {
  const { variant, house_rules, options } = await get(`games/${id}/house-rules`);
  if (!house_rules) throw new Error("The server does not have the text of this table's rules.");
  const rules = [
    ...house_rules.flatMap((item) => {
      if (typeof item === "string") return { shipped: item };
      return item.sentences?.map((said) => ({ said: tidied(said) })) ?? { yaml: item.yaml };
    }),
    ...Object.entries(options).map(([option, value]) => ({ option, value })),
  ];
  const named = house_rules.find(({ title, sentences }) => title && !title.includes(sentences[0]));
  const name = named?.title ?? `From ${new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}`;
  const kept = receiveSet({ variant, name, rules: rules.filter(({ said }) => said !== "") });
  return allSets().find((set) => set.id === kept);
}

/** For a table that has house rules or changed options. */
export function KeepRules({ id, variant }) {
  const task = useTask();
  const changed = Object.values(variant.options).some((option) => option.value !== option.default);
  if (!variant.house_rules_in_force.length && !changed) return null;
  const set = task.value;
  return html`<div class="keep-rules">
    <button type="button" onClick=${() => task.run(() => keep(id))}>
      <${Icon} name=${set ? "check" : "download"} />Keep these rules</button>
    <p role="status">
      ${set && html`Kept on this device as <a href="#/workshop/${set.variant}?set=${set.id}">${set.name}</a>.`}</p>
    <${Trouble} error=${task.error} />
  </div>`;
}

export function OwnSets({ variants }) {
  const titleOf = (set) => variants.find(({ id }) => id === set.variant)?.title;
  const sets = useSets().filter((set) => set.rules.length && titleOf(set));
  if (!sets.length) return null;
  return html`<h2>Your rules</h2>
    <ul class="tables">
      ${sets.toReversed().map(
        (set) => html`<li key=${set.id}>
          <a href="#/workshop/${set.variant}?set=${set.id}">
            <${Icon} name="tool" />
            <span>${set.name}<small>${titleOf(set)}, ${counted(set.rules.length, "rule")}</small></span>
          </a>
        </li>`,
      )}
    </ul>`;
}
