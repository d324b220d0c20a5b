// What the player is asked to do now, and the buttons for whatever cannot be tapped on the table.
import { html, useState } from "../vendor/preact.js";
import { keyOf, sameSet } from "../client/index.js";
import { classes, counted, nameOf, spoken, waitingFor, withNames } from "../lib/words.js";
import { Marker, Picture } from "../ui/art.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { receiverOf } from "./draft.js";
import { chosen, isLaid } from "./places.js";
import { Value } from "./values.js";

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

/** Whether a step is to pick one of the pieces that lie on a board, which nothing else would explain. */
const isFromBoard = (turn, step) =>
  step?.choice?.type === "cell" &&
  turn.pointed(step).some((place) => step.values.every((cell) => isLaid(place, cell)));

/** Such as "pass to Ben". */
function deed(art, view, action) {
  const receiver = receiverOf(art, view, action);
  return art.label("actions", action) + (receiver ? ` to ${nameOf(receiver)}` : "");
}

function prompt(art, view, turn) {
  const { noun } = art.variant;
  const { step, batch } = turn;
  const inOrderTo = ({ partial }) =>
    deed(art, view, partial.action).replace(/^./, (first) => ` to ${first.toLowerCase()}`);
  if (turn.automatic) return "No other move";
  if (turn.draft?.rivals) return "What will you do?";
  if (turn.confirming) return turn.turning ? "Like this?" : "Are you sure?";
  if (batch) {
    const left = batch.count - turn.picks.length;
    return `Pick ${counted(left, turn.picks.length ? `more ${noun}` : noun)}${inOrderTo(batch.opening)}`;
  }
  if (isFromBoard(turn, step)) return `Pick a ${noun}${inOrderTo(step)}`;
  if (step) return request(art, step.choice);
  if (!turn.awaited) return waitingFor(view);
  const tappable = turn.openings.filter((opening) => !hasButton(turn, opening));
  if (!tappable.length) return "Your turn";
  const [{ choice }] = tappable;
  return (
    request(art, choice) + (tappable.length === 1 && choice.type === "piece" ? inOrderTo(tappable[0]) : "")
  );
}

const hasButton = (turn, opening) => !turn.pointed(opening).length || isFromBoard(turn, opening);

export const Prompt = ({ children }) => html`<p class="prompt" role="status" tabindex="-1">${children}</p>`;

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
  if (turn.sending) return null;
  const about = isFromBoard(turn, draft?.trail?.[0]) && art.variant.actions[step.partial.action].about;
  if (about) return html`<p class="toast tip" role="status">${withNames(about)}</p>`;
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

export function Controls({ art, view, turn, online }) {
  const { step, batch } = turn;
  const buttons = turn.openings.filter((opening) => hasButton(turn, opening));
  const quiet = buttons.length < turn.openings.length;
  // It takes the buttons' place and their height, so that nothing else moves under a finger.
  if (turn.sending)
    return html`<div class="controls on-its-way">
      <${Prompt}>${online ? "Sending your move…" : "Sending your move as soon as the connection is back…"}<//></div>`;
  return html`<div class="controls">
    <${Prompt}>${prompt(art, view, turn)}<//>
    ${turn.draft && html`<${IconButton} key="cancel" icon="close" label="Cancel" onClick=${turn.cancel} />`}
    ${
      turn.turning &&
      step.values.length > 1 &&
      html`<button data-repeats onClick=${turn.turn} aria-keyshortcuts="R"><${Icon} name="turn" />Turn</button>`
    }
    ${
      turn.confirming &&
      html`<button key="confirm" class="primary confirm" onClick=${turn.confirm}>
        <${Icon} name="check" />${deed(art, view, (batch?.opening ?? step).partial.action)}</button>`
    }
    ${
      !turn.draft &&
      buttons.map(
        (opening) => html`<${ActionButton} key=${opening.partial.action} art=${art}
          action=${opening.partial.action} quiet=${quiet} onClick=${() => turn.begin(opening)} />`,
      )
    }
  </div>`;
}

/** In place of a hand, while a shared device is between players. */
export function Handover({ view, viewer }) {
  const next = view.seats[viewer.held.find((seat) => view.to_move.includes(seat))];
  if (!next) return html`<div class="controls"><${Prompt}>${waitingFor(view)}<//></div>`;
  return html`<div class="handover">
    <${Prompt}>Pass to ${nameOf(next)}. No peeking!<//>
    <button class="primary big confirm" onClick=${() => viewer.claim(next.seat)}>
      <${Avatar} seat=${next} />I am ${nameOf(next)}</button>
  </div>`;
}
