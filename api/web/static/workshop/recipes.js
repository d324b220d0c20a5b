// Forms for the common changes. Each hands over a change, and a title that describes it.
import { html, useState } from "../vendor/preact.js";
import { useTask } from "../lib/hooks.js";
import { spoken } from "../lib/words.js";
import { Field, OptionInput, Select, Text, Tick, Whole } from "../start/fields.js";
import { Picture } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { slug } from "./yaml.js";

const named = (ids) => ids.map((id) => [id, spoken(id)]);

function Form({ onAdd, make, children }) {
  const task = useTask();
  function submit(event) {
    event.preventDefault();
    task.run(() => onAdd(...make()));
  }
  return html`<form onSubmit=${submit}>
    ${children}
    <${Trouble} error=${task.error} />
    <p class="buttons"><button class="primary"><${Icon} name="plus" />Add to my rule</button></p>
  </form>`;
}

function ChangeOption({ art: { variant }, onAdd }) {
  const names = Object.keys(variant.options);
  const [name, setName] = useState(names[0]);
  const [values, setValues] = useState({});
  if (!names.length) return html`<p>${variant.title} has no options.</p>`;
  const option = variant.options[name];
  const value = values[name] ?? option.default;
  const make = () => [{ set: `options.${name}.default`, to: value }, `${spoken(name)} is ${value}`];
  return html`<${Form} onAdd=${onAdd} make=${make}>
    <${Field} label="Option"><${Select} value=${name} choices=${named(names)} onChange=${setName} /><//>
    <${Field} label="New value" about=${option.about}>
      <${OptionInput} key=${name} option=${option} value=${value}
        onChange=${(next) => setValues({ ...values, [name]: next })} />
    <//>
  <//>`;
}

function ChangeCount({ art, onAdd }) {
  const { deck, noun } = art.variant;
  const families = [...new Set(deck.map(({ family }) => family))];
  const [family, setFamily] = useState(families[0]);
  const [counts, setCounts] = useState({});
  const kinds = deck.filter((entry) => entry.family === family);
  const count = counts[family] ?? kinds[0].count;
  const make = () => [
    { set: `deck.pieces.${family}.count`, to: count },
    `${spoken(family)}: ${count} of each`,
  ];
  return html`<${Form} onAdd=${onAdd} make=${make}>
    <${Field} label="Which ${noun}s">
      <${Select} value=${family} choices=${named(families)} onChange=${setFamily} /><//>
    <div class="spread small">
      ${kinds.slice(0, 12).map(({ kind }) => html`<${Picture} art=${art} kind=${kind} />`)}</div>
    <${Field} label="Copies of each">
      <${Whole} min="0" max="200" value=${count}
        onChange=${(next) => setCounts({ ...counts, [family]: next })} />
    <//>
  <//>`;
}

/** What a condition on this action can speak of. */
function namesFor(variant, action) {
  const attributes = [...new Set(variant.deck.flatMap((entry) => Object.keys(entry.attributes)))];
  const owned = ([name, { per }]) => (per ? `me.${name}` : name);
  return [
    ...variant.actions[action].choices.flatMap(({ id, type, set }) =>
      type === "piece" && !set ? [id, ...attributes.map((name) => `${id}.${name}`)] : [id],
    ),
    ...Object.entries(variant.zones).map((entry) => `count(${owned(entry)})`),
    ...Object.entries(variant.vars).map(owned),
    "turn_number",
  ];
}

function AddCondition({ art: { variant }, onAdd }) {
  const [action, setAction] = useState(Object.keys(variant.actions)[0]);
  const [condition, setCondition] = useState("");
  const [words, setWords] = useState("");
  const [ifAble, setIfAble] = useState(false);
  const item = {
    id: slug(words, "my-condition"),
    [ifAble ? "if_able" : "require"]: condition.trim(),
    else: words.trim(),
  };
  return html`<${Form} onAdd=${onAdd} make=${() => [{ add: `actions.${action}.rules`, item }, item.else]}>
    <${Field} label="Move">
      <${Select} value=${action} choices=${named(Object.keys(variant.actions))} onChange=${setAction} /><//>
    <${Field} label="Allowed only if" about="Such as turn_number > 2. Tap a name below to use it.">
      <${Text} class="code" required autocapitalize="off" spellcheck=${false} value=${condition}
        onChange=${setCondition} />
    <//>
    <p class="names">
      ${[...new Set(namesFor(variant, action))].map(
        (name) =>
          html`<button type="button" onClick=${() => setCondition(`${condition} ${name} `.trimStart())}>
            ${name}</button>`,
      )}
    </p>
    <${Field} label="Otherwise say" about="What a player reads when the move is refused.">
      <${Text} required value=${words} onChange=${setWords} />
    <//>
    <${Field} label="Only when possible" about="A player who cannot meet the condition is let off.">
      <${Tick} checked=${ifAble} onChange=${setIfAble} />
    <//>
  <//>`;
}

function AddPiece({ art, onAdd }) {
  const { deck, noun } = art.variant;
  const [model, setModel] = useState(deck[0].kind);
  const [name, setName] = useState("");
  const [count, setCount] = useState(1);
  const [edits, setEdits] = useState({});
  const original = Object.entries(art.kinds.get(model).attributes).filter(([, value]) => value !== null);
  const shown = ([key, value]) => edits[key] ?? (Array.isArray(value) ? value.join(" ") : String(value));
  function make() {
    const kept = original.filter((entry) => shown(entry).trim());
    const attributes = kept.map((entry) => [
      entry[0],
      Array.isArray(entry[1]) ? shown(entry).trim().split(/\s+/) : shown(entry).trim(),
    ]);
    const item = {
      id: slug(name, "extra"),
      name: name.trim(),
      count,
      attributes: Object.fromEntries(attributes),
    };
    return [{ add: "deck.pieces", item }, `An extra ${noun}: ${item.name}`];
  }
  return html`<${Form} onAdd=${onAdd} make=${make}>
    <${Field} label="Its name"><${Text} required value=${name} onChange=${setName} /><//>
    <${Field} label="Make it like">
      <${Picture} art=${art} kind=${model} alt="" />
      <${Select} value=${model} choices=${deck.map((entry) => [entry.kind, entry.name])}
        onChange=${(kind) => (setModel(kind), setEdits({}))} />
    <//>
    ${original.map(
      (entry) => html`<${Field} key=${entry[0]} label=${spoken(entry[0])}>
        <${Text} class="code" value=${shown(entry)}
          onChange=${(value) => setEdits({ ...edits, [entry[0]]: value })} />
      <//>`,
    )}
    <${Field} label="Copies"><${Whole} min="1" max="200" value=${count} onChange=${setCount} /><//>
  <//>`;
}

export function Recipes({ art, onAdd }) {
  const recipes = [
    ["An option", ChangeOption],
    ["A count", ChangeCount],
    ["A condition", AddCondition],
    [`An extra ${art.variant.noun}`, AddPiece],
  ];
  const [place, setPlace] = useState(Object.keys(art.variant.options).length ? 0 : 1);
  return html`<div class="segments">
      ${recipes.map(
        ([words], index) => html`<button aria-pressed=${index === place}
        onClick=${() => setPlace(index)}>${words}</button>`,
      )}
    </div>
    <${recipes[place][1]} art=${art} onAdd=${onAdd} />`;
}
