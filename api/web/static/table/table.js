// A game under way or finished: the scene, with the bar above it and the log beside it.
import { html, useState } from "../vendor/preact.js";
import { post } from "../lib/api.js";
import { useTask, useTitle } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { counted, listed, nameOf, withNames } from "../lib/words.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Dialog, TopBar } from "../ui/notices.js";
import { Controls, Handover, Question, waitingFor } from "./controls.js";
import { isTold } from "./feed.js";
import { useKeyboard } from "./keyboard.js";
import { Log } from "./log.js";
import { Menu } from "./menu.js";
import { keyOf } from "./movebook.js";
import { placesOf } from "./places.js";
import { ReplayControls, useReplay } from "./replay.js";
import { headline, playAgain, Result } from "./result.js";
import { RulesDialog } from "./rules.js";
import { Scene } from "./scene.js";
import { useTurn } from "./turn.js";

function UndoRequest({ view, tokens, run }) {
  const { seat, moves, waiting_for } = view.undo.request;
  const answer = (seats, agree) => () =>
    run(async () => {
      for (const answering of seats) await post(`games/${view.id}/undo/answer`, { agree }, tokens[answering]);
    });
  const asked = waiting_for.filter((other) => other in tokens);
  return html`<div class="question ask" role="group" aria-label="Taking back">
    <p role="status">
      ${nameOf(view.seats[seat])} would like to take back ${counted(moves, "move")}.
      ${" "}${listed(waiting_for.map((other) => nameOf(view.seats[other])))}, is that all right?
    </p>
    ${
      asked.length > 0 &&
      html`<button onClick=${answer(asked.slice(0, 1), false)}><${Icon} name="close" />No</button>
      <button class="primary" onClick=${answer(asked, true)}><${Icon} name="check" />Yes</button>`
    }
    ${!asked.length && seat in tokens && html`<button onClick=${answer([seat], false)}>Never mind</button>`}
  </div>`;
}

function Afterwards({ view, seated, run, onReplay }) {
  return html`<div class="controls afterwards">
    <p class="prompt" role="status">${headline(view)}</p>
    <button onClick=${onReplay}><${Icon} name="first" />Replay</button>
    ${
      (seated || view.rematch) &&
      html`<button class="primary" onClick=${() => run(() => playAgain(view))}>
      <${Icon} name="play" />${view.rematch ? "Join the next game" : "Play again"}
    </button>`
    }
  </div>`;
}

/** On a shared device it has moved on to the next player, but the move to take back is the last one's. */
function undoingSeat({ view, events, held }) {
  if (view.status !== "playing" || view.undo.request || view.undo.policy === "never") return undefined;
  if (held.length < 2) return view.undo.available ? held[0] : undefined;
  return events.findLast(({ type, seat }) => type === "move" && held.includes(seat))?.seat;
}

export function Table({ art, viewer, table }) {
  const { feed, seat, held } = viewer;
  const [dialog, setDialog] = useState(null);
  const [replaying, setReplaying] = useState(false);
  const [resultSeen, setResultSeen] = useState(false);
  const [autoPass, setAutoPass] = useState(settings.get().autoPass);
  const task = useTask();
  const replay = useReplay(feed, replaying);
  const live = viewer.view;
  const named = (frame) => ({
    ...frame,
    seats: frame.seats.map((entry) => ({ ...live.seats[entry.seat], ...entry })),
  });
  const view = replay.frame ? named(replay.frame.view) : live;
  const events = replay.events ?? viewer.events;
  const places = placesOf(art, view);
  const active = viewer.settled && !replaying;
  const turn = useTurn({ art, feed, view: live, events: viewer.events, places, active, autoPass });
  useKeyboard(
    turn,
    keyOf([turn.ready, turn.step?.partial, Boolean(turn.draft), seat, viewer.settled, live.status]),
  );
  useTitle(`${turn.awaited ? "Your turn: " : ""}${art.variant.title}`);

  const covered = viewer.secrets && view.you !== seat;
  const close = () => setDialog(null);
  const undoer = undoingSeat(viewer);
  const trouble = turn.refusal ?? task.error ?? replay.error;
  let controls;
  if (replay.frame)
    controls = html`<${ReplayControls} replay=${replay} onClose=${() => setReplaying(false)} />`;
  else if (live.result)
    controls = html`<${Afterwards} view=${live} seated=${held.length > 0 || table.host} run=${task.run}
      onReplay=${() => setReplaying(true)} />`;
  else if (!held.length)
    controls = html`<div class="controls">
      <p class="prompt" role="status">You are watching. ${waitingFor(live)}</p></div>`;
  else if (seat === null) controls = html`<${Handover} view=${live} viewer=${viewer} />`;
  else controls = html`<${Controls} art=${art} view=${live} turn=${turn} />`;
  const log = !covered && html`<${Log} events=${events} seats=${live.seats} />`;

  return html`<div class="table shape-${art.shape}" data-seq=${live.seq}
    aria-busy=${!viewer.settled || !turn.settled || !isTold(live, viewer.events)}>
    <${TopBar} title=${art.variant.title}>
      ${
        undoer !== undefined &&
        !replaying &&
        html`<${IconButton} icon="undo" label="Take back my move"
        onClick=${() => task.run(() => post(`games/${live.id}/undo`, undefined, table.tokens[undoer]))} />`
      }
      <${IconButton} class=${art.variant.house_rules_in_force.length ? "flagged" : ""} icon="book"
        label="Rules" onClick=${() => setDialog("rules")} />
      <${IconButton} class="narrow-only" icon="log" label="Log" onClick=${() => setDialog("log")} />
      <${IconButton} icon="menu" label="Menu" onClick=${() => setDialog("menu")} />
    <//>
    <${Scene} art=${art} view=${view} events=${covered ? [] : events} places=${places}
      turn=${replay.frame ? null : turn}
      covered=${covered} controls=${controls}>
      <div class="overlays">
        ${!feed.online && html`<p class="toast" role="status">The connection is lost. Trying again…</p>`}
        ${
          trouble &&
          html`<button key=${trouble} class="toast refusal"
            onClick=${() => (turn.refusal ? turn.dismiss() : task.run(() => setReplaying(false)))}>
          <${Icon} name="stop" />
            <span role="alert">${withNames(trouble.text ?? trouble.message, live.seats)}</span>
        </button>`
        }
        ${live.undo.request && html`<${UndoRequest} view=${live} tokens=${table.tokens} run=${task.run} />`}
        <${Question} art=${art} view=${live} turn=${turn} />
      </div>
      ${
        live.result &&
        !resultSeen &&
        !replaying &&
        html`<${Result} art=${art} view=${live} events=${events}
        onClose=${() => setResultSeen(true)} />`
      }
    <//>
    <aside class="side"><h2>What happened</h2>${log}</aside>
    ${dialog === "rules" && html`<${RulesDialog} variant=${art.variant} onClose=${close} />`}
    ${dialog === "log" && html`<${Dialog} title="What happened" class="tall" onClose=${close}>${log}<//>`}
    ${
      dialog === "menu" &&
      html`<${Dialog} title="Menu" onClose=${close}>
      <${Menu} viewer=${viewer} autoPass=${autoPass} onClose=${close} onReplay=${() => setReplaying(true)}
        onAutoPass=${(on) => setAutoPass(settings.update({ autoPass: on }).autoPass)} />
    <//>`
    }
  </div>`;
}
