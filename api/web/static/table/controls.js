// What the player is asked to do now, and the buttons for whatever cannot be tapped on the table.
import { html, useState } from "../vendor/preact.js";
import { classes, listed, nameOf, spoken } from "../lib/words.js";
import { Marker, Picture } from "../ui/art.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { keyOf, sameSet } from "./movebook.js";
import { chosen } from "./places.js";
import { Value } from "./values.js";

export const waitingFor = (view) =>
  `Waiting for ${listed(view.to_move.map((seat) => nameOf(view.seats[seat])))}`;

function request(art, choice) {
  const { noun } = art.variant;
  if (choice.set) return choice.type === "piece" ? `Pick ${noun}s` : `Pick: ${spoken(choice.id)}`;
  const usual = {
    piece: `Pick a ${noun}`,
    cell: "Pick a space",
    seat: "Pick a player",
    rotation: "Which way round?",
  };
  return (
    usual[choice.type] ??
    (choice.type === "bool" ? `${spoken(choice.id)}?` : `Which ${spoken(choice.id).toLowerCase()}?`)
  );
}

function prompt(art, view, turn) {
  if (turn.automatic) return "No other move";
  if (turn.draft?.rivals) return "What will you do?";
  if (turn.confirming) return turn.rotation === undefined ? "Are you sure?" : "Like this?";
  if (turn.step) return request(art, turn.step.choice);
  if (!turn.awaited) return waitingFor(view);
  const tappable = turn.openings.filter((opening) => turn.pointed(opening).length);
  if (!tappable.length) return "Your turn";
  const action =
    tappable.length === 1 &&
    tappable[0].choice.type === "piece" &&
    art.label("actions", tappable[0].partial.action);
  return action
    ? `${request(art, tappable[0].choice)} to ${action.toLowerCase()}`
    : request(art, tappable[0].choice);
}

function ActionButton({ art, action, quiet, onClick }) {
  const { marker, zone } = art.hint("actions", action);
  return html`<button class=${classes("action offer", !quiet && "primary")}
    title=${art.variant.actions[action].about} onClick=${onClick}>
    ${marker && html`<${Marker} art=${art} name=${marker} />`}
    ${!marker && zone && html`<${Picture} art=${art} alt="" />`}
    ${!marker && !zone && action === "pass" && html`<${Icon} name="pass" />`}
    ${art.label("actions", action)}
  </button>`;
}

function Option({ art, view, step, value }) {
  const { type, zone } = step.choice;
  const kind = chosen(art.variant, step.partial, "piece");
  if (type === "rotation" && kind)
    return html`<${Picture} art=${art} kind=${kind} alt="Turned ${value} times"
      style=${{ rotate: `${value * 90}deg` }} />`;
  if (type === "int" && art.variant.zones[zone]?.fanned)
    return html`<${Picture} art=${art} alt="Number ${value + 1}" />`;
  return html`<${Value} art=${art} view=${view} type=${type} value=${value} />`;
}

const tally = (items, item) => items.filter((other) => keyOf(other) === keyOf(item)).length;

/** A choice of several values: each is offered as often as some legal set holds it. */
function SetPicker({ art, view, turn }) {
  const { step } = turn;
  const [picked, setPicked] = useState([]);
  const items = [];
  for (const set of step.values)
    for (const item of set) if (tally(items, item) < tally(set, item)) items.push(item);
  const valuesOf = (places) => places.map((place) => items[place]);
  const canGrow = (values) =>
    step.values.some((set) => values.every((value) => tally(values, value) <= tally(set, value)));
  const whole = step.values.find((set) => sameSet(set, valuesOf(picked)));
  return html`${items.map((item, place) => {
    const on = picked.includes(place);
    const next = on ? picked.filter((other) => other !== place) : [...picked, place];
    return html`<button class=${classes("option offer", on && "picked")} aria-pressed=${on}
      disabled=${!canGrow(valuesOf(next))}
        onClick=${() => setPicked(next)}>
          <${Option} art=${art} view=${view} step=${step} value=${item} /></button>`;
  })}
    <button class="primary confirm" disabled=${!whole} onClick=${() => turn.answer(step, whole)}>
      <${Icon} name="check" />${whole?.length === 0 ? "None" : "Done"}
    </button>`;
}

/** Floats over the table, so that asking a question moves nothing. */
export function Question({ art, view, turn }) {
  const { step, draft } = turn;
  if (!draft?.rivals && (!step || turn.confirming || turn.pointed(step).length)) return null;
  let answers;
  if (draft.rivals) {
    answers = draft.rivals.map(
      (rival) =>
        html`<${ActionButton} art=${art} action=${rival.partial.action}
          onClick=${() => turn.answer(rival, draft.value, draft)} />`,
    );
  } else if (step.choice.set) {
    answers = html`<${SetPicker} key=${keyOf([step.partial, step.values])} art=${art} view=${view}
      turn=${turn} />`;
  } else {
    answers = step.values.map(
      (
        value,
      ) => html`<button key=${keyOf(value)} class="option offer" onClick=${() => turn.answer(step, value)}>
        <${Option} art=${art} view=${view} step=${step} value=${value} />
      </button>`,
    );
  }
  return html`<div class="question" role="group" aria-label=${prompt(art, view, turn)}>${answers}</div>`;
}

export function Controls({ art, view, turn }) {
  const { step } = turn;
  const buttons = turn.openings.filter((opening) => !turn.pointed(opening).length);
  const quiet = buttons.length < turn.openings.length;
  return html`<div class="controls">
    <p class="prompt" role="status">${prompt(art, view, turn)}</p>
    ${turn.draft && html`<${IconButton} icon="close" label="Cancel" onClick=${turn.cancel} />`}
    ${
      turn.rotation !== undefined &&
      step.values.length > 1 &&
      html`<button onClick=${turn.turn} aria-keyshortcuts="R"><${Icon} name="turn" />Turn</button>`
    }
    ${
      turn.confirming &&
      html`<button class="primary confirm" onClick=${turn.confirm}>
        <${Icon} name="check" />${art.label("actions", step.partial.action)}</button>`
    }
    ${
      !turn.draft &&
      buttons.map(
        (
          opening,
        ) => html`<${ActionButton} key=${opening.partial.action} art=${art} action=${opening.partial.action}
          quiet=${quiet}
        onClick=${() => turn.begin(opening)} />`,
      )
    }
  </div>`;
}

/** In place of a hand, while a shared device is between players. */
export function Handover({ view, viewer }) {
  const next = view.seats[viewer.held.find((seat) => view.to_move.includes(seat))];
  if (!next) return html`<div class="controls"><p class="prompt" role="status">${waitingFor(view)}</p></div>`;
  return html`<div class="handover">
    <p class="prompt" role="status">Pass to ${nameOf(next)}. No peeking!</p>
    <button class="primary big confirm" onClick=${() => viewer.claim(next.seat)}>
      <${Avatar} seat=${next} />I am ${nameOf(next)}</button>
  </div>`;
}
