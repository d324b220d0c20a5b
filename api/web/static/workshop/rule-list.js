// The rules of a set, to tick, edit, reorder and delete.
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { classes } from "../lib/words.js";
import { Tick } from "../start/fields.js";
import { Icon, IconButton } from "../ui/icons.js";
import { useTabState } from "./asking.js";
import { Composer } from "./composer.js";
import { Examples, NeverApplies } from "./example.js";
import { titleOf } from "./files.js";
import { contextOf, standInFor } from "./review.js";
import { changeRule, deleteRule, moveRule, rewordRule } from "./sets.js";
import { Marked, Remark, Suggestions, Tappable, Understood } from "./wording.js";

const KINDS = { yaml: "Written in YAML", shipped: "Comes with the game", option: "An option" };

export const patchAddress = (set, rule) => `#/workshop/${set.variant}?edit=${rule.id}`;

export function StandIn({ game: { shipped }, sets, id }) {
  const copy = standInFor(id, shipped, sets);
  return copy && html`<${Remark} sort="doubt">${titleOf(copy, shipped)} is played in its place.<//>`;
}

function Words({ game, set, rule, reading, faulty }) {
  if (!("said" in rule)) {
    const kind = Object.keys(KINDS).find((key) => key in rule);
    return html`<p class="said">${titleOf(rule, game.shipped)}</p><small>${KINDS[kind]}</small>`;
  }
  if (reading?.ok)
    return html`<${Tappable} reading=${reading} onChange=${(said, was) => rewordRule(set, rule, was, said)} />
      <${Understood} reading=${reading} />`;
  if (reading && (faulty || !rule.on))
    return html`<${Marked} class="wrong" text=${rule.said} span=${reading.refusal} />
      ${!faulty && html`<small>${reading.refusal.reason}</small>`}`;
  return html`<p class="said">${rule.said}</p>${!reading && html`<small>Not read yet</small>`}`;
}

function Rule({ game, sets, set, rule, review, brief, onEdit, onDelete, onMove }) {
  const reading = review.readingOf(rule);
  const faults = review.faults.filter(({ rules }) => rules.includes(rule.id));
  const title = titleOf(rule, game.shipped);
  const inForce = sets.flatMap(({ rules }) => rules.filter(({ on }) => on));
  const repeats =
    reading?.ok &&
    inForce
      .slice(0, Math.max(0, inForce.indexOf(rule)))
      .find((other) => review.readingOf(other)?.understood === reading.understood);
  const place = set.rules.indexOf(rule);
  const shown = { game, rule, review };
  const live = rule.on && !faults.length;
  return html`<${Tick} aria-label=${title} checked=${rule.on} onChange=${(on) => changeRule(set, rule, { on })} />
    <div class="words"><${Words} game=${game} set=${set} rule=${rule} reading=${reading} faulty=${faults.length} /></div>
    <div class="remarks">
      ${faults.map(({ text }) => html`<${Remark} sort="fault">${text}<//>`)}
      ${
        faults.length > 0 &&
        reading?.refusal &&
        html`<${Suggestions} refusal=${reading.refusal} onPick=${(said) => rewordRule(set, rule, rule.said, said)} />`
      }
      ${repeats && html`<${Remark} sort="doubt">This says the same as “${repeats.said}”, and both will apply.<//>`}
      ${rule.on && rule.shipped && html`<${StandIn} game=${game} sets=${sets} id=${rule.shipped} />`}
      ${live && html`<${NeverApplies} ...${shown} />`}
      ${live && !brief && html`<${Examples} ...${shown} />`}
    </div>
    <p class="tools">
      ${"said" in rule && html`<${IconButton} icon="tool" label="Edit" onClick=${onEdit} />`}
      ${
        "yaml" in rule &&
        html`<a class="button round" href=${patchAddress(set, rule)} aria-label="Edit" title="Edit">
          <${Icon} name="tool" /></a>`
      }
      ${
        !brief &&
        set.rules.length > 1 &&
        html`<${IconButton} icon="up" label="Move up" data-repeats aria-disabled=${place === 0} onClick=${() => onMove(-1)} />
          <${IconButton} icon="down" label="Move down" data-repeats aria-disabled=${place === set.rules.length - 1}
            onClick=${() => onMove(1)} />`
      }
      <${IconButton} icon="bin" label="Delete" onClick=${onDelete} />
    </p>`;
}

/** `sets` is all that are in force, `set` among them. `brief` leaves out the examples and the ordering. */
export function RuleList({ game, sets, set, review, brief }) {
  const [editing, setEditing] = useTabState(`editing.${set.id}`, null); // {rule: as it was, text}
  const [deleted, setDeleted] = useState([]);
  const list = useRef();
  const focus = useRef();

  // A row that moves, or whose editor closes, would otherwise drop the focus.
  useLayoutEffect(() => {
    if (focus.current) list.current.querySelector(focus.current)?.focus();
    focus.current = null;
  });
  const focusOn = ({ id }, label) => (focus.current = `[data-rule="${id}"] [aria-label="${label}"]`);

  function closeEditor(said) {
    focusOn(editing.rule, "Edit");
    if (said) rewordRule(set, editing.rule, editing.rule.said, said);
    setEditing(null);
  }
  function remove(rule) {
    focus.current = ".deleted button";
    setDeleted([...deleted, rule]);
    deleteRule(rule);
  }
  function restore() {
    focusOn(deleted.at(-1), "Delete");
    changeRule(set, deleted.at(-1));
    setDeleted(deleted.slice(0, -1));
  }
  const move = (rule) => (step) => {
    focusOn(rule, step < 0 ? "Move up" : "Move down");
    moveRule(set, rule, step);
  };

  // What is being edited stays, even if another tab deletes it. The last rule deleted here holds its place.
  const absent = [editing?.rule, deleted.at(-1)].filter(
    (rule) => rule && !set.rules.some(({ id }) => id === rule.id),
  );
  const rows = [...set.rules, ...absent].sort((a, b) => a.place - b.place);
  const row = (rule) => {
    if (rule.id === editing?.rule.id) {
      const before = set.rules.filter((other) => other.on && "said" in other && other.place < rule.place);
      return html`<li key=${rule.id} class="editing">
        <${Composer} label="This rule" variant=${game.variant} context=${contextOf(game, sets, review, before)}
          text=${editing.text} onText=${(text) => setEditing({ ...editing, text })} onKeep=${closeEditor}
          onCancel=${() => closeEditor()} /></li>`;
    }
    if (absent.includes(rule))
      return html`<li key="deleted" class="deleted" role="status">
        <span>Deleted “${titleOf(rule, game.shipped)}”</span>
        <button type="button" onClick=${restore}><${Icon} name="undo" />Undo</button></li>`;
    return html`<li key=${rule.id} data-rule=${rule.id} class=${classes("rule", !rule.on && "off")}>
      <${Rule} game=${game} sets=${sets} set=${set} rule=${rule} review=${review} brief=${brief} onMove=${move(rule)}
        onEdit=${() => setEditing({ rule, text: rule.said })} onDelete=${() => remove(rule)} /></li>`;
  };
  return html`<ol ref=${list} class=${classes("rule-list", brief && "brief")} aria-label=${set.name}
    aria-busy=${!review.current}>${rows.map(row)}</ol>`;
}
