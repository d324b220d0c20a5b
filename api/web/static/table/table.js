// A game under way or finished: the scene, with the bar above it and the log beside it.
import { html, useEffect, useMemo, useState } from "../vendor/preact.js";
import { isTold, keyOf } from "../client/index.js";
import { server } from "../lib/api.js";
import { useTask, useTitle } from "../lib/hooks.js";
import { headline, waitingFor } from "../lib/words.js";
import { playAgain } from "../start/launch.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Dialog, TopBar } from "../ui/notices.js";
import { Controls, Handover, Prompt, Question } from "./controls.js";
import { useDeals } from "./deals.js";
import { standing } from "./happenings.js";
import { useKeyboard } from "./keyboard.js";
import { Log, Ticker } from "./log.js";
import { Menu } from "./menu.js";
import { freeSeats, People } from "./people.js";
import { placesOf } from "./places.js";
import { ReplayControls, useReplay } from "./replay.js";
import { DealSummary, Result, ScoreSheet } from "./result.js";
import { RulesDialog } from "./rules.js";
import { Scene } from "./scene.js";
import { Cause, houseRuleOf, Sentence } from "./sentence.js";
import { noticeOf, useTurn } from "./turn.js";
import { UndoButton, UndoRequest } from "./undo.js";

const LIT = 4000; // milliseconds for which a place stays lit

function Afterwards({ view, seated, run, onReplay }) {
  return html`<div class="controls afterwards">
    <${Prompt}>${headline(view)}<//>
    <button onClick=${onReplay}><${Icon} name="first" />Replay</button>
    ${
      (seated || view.rematch) &&
      html`<button class="primary" onClick=${() => run(() => playAgain(view))}>
      <${Icon} name="play" />${view.rematch ? (seated ? "Join the next game" : "Watch the next game") : "Play again"}
    </button>`
    }
  </div>`;
}

/** A place on the table that a line of the log points at, for a moment. */
function useLit() {
  const [lit, setLit] = useState(null);
  useEffect(() => {
    const timer = lit && setTimeout(() => setLit(null), LIT);
    return () => clearTimeout(timer);
  }, [lit]);
  return [lit, (place) => setLit({ ...place })];
}

/** Whether the deal that has just ended has yet to be looked at, and how to say that it has been. */
function useSummary({ view, held }, events, sheet) {
  const [seen, setSeen] = useState(held.length ? null : sheet?.deals.at(-1)?.seq);
  const seq = sheet?.deals.at(-1)?.seq;
  const playedOn = () =>
    events.some((event) => event.type === "move" && event.seq > seq && held.includes(event.seat));
  return [seq !== undefined && seq !== seen && !view.result && !playedOn(), () => setSeen(seq)];
}

export function Table({ art, viewer, table, startInReplay }) {
  const { player, feed, seat, held, view: live } = viewer;
  const joinable = !held.length && freeSeats(live).length > 0;
  const [dialog, setDialog] = useState(joinable && table.invitation ? "people" : null);
  const [replaying, setReplaying] = useState(startInReplay);
  const [resultSeen, setResultSeen] = useState(false);
  const [lit, light] = useLit();
  const task = useTask();
  useEffect(() => setDialog((open) => (open === "people" && held.length ? null : open)), [held.length]);

  // Once the game is over, a shared device has no more secrets to keep.
  const everyone =
    live.result && held.length > 1 && held.map((each) => server.player(live.id, table.tokens[each]));
  const replay = useReplay(replaying ? everyone || [player] : null);
  const named = (frame) => ({
    ...frame,
    seats: frame.seats.map((entry) => ({ ...live.seats[entry.seat], ...entry })),
  });
  const view = replay.frame ? named(replay.frame.view) : { ...live, presence: feed.presence };
  const played = useMemo(() => standing(viewer.events), [viewer.events, viewer.events.length]);
  const events = replay.events ?? played;
  const places = placesOf(art, view);

  const sheet = useDeals(art, player, live, played);
  const [dealOver, nextDeal] = useSummary(viewer, played, sheet);
  const summarising = dealOver && !replaying;
  // Everybody looks at the summary.
  useEffect(() => void (summarising && viewer.secrets && viewer.claim(null)), [summarising]);
  const covered =
    viewer.secrets && !(everyone && replay.frame) && (view.you !== seat || (summarising && seat !== null));

  const turn = useTurn({ art, viewer, places, active: viewer.settled && !replaying && !summarising });
  const stage = [
    turn.ready,
    turn.step?.partial,
    Boolean(turn.draft?.rivals),
    turn.confirming,
    seat,
    viewer.settled,
  ];
  useKeyboard(replaying ? null : turn, keyOf([...stage, live.status, summarising, Boolean(replay.frame)]));
  useTitle(`${held.some((each) => live.to_move.includes(each)) ? "Your turn: " : ""}${art.variant.title}`);

  const close = () => setDialog(null);
  const point = (place) => [light(place), close(), setResultSeen(Boolean(live.result))];
  const error = task.error ?? replay.error;
  const notice = turn.notice ?? (error && noticeOf(error));

  let controls;
  if (replay.frame)
    controls = html`<${ReplayControls} replay=${replay} onClose=${() => setReplaying(false)} />`;
  else if (live.result)
    controls = html`<${Afterwards} view=${live} seated=${held.length > 0 || table.host} run=${task.run}
      onReplay=${() => setReplaying(true)} />`;
  else if (summarising)
    controls = html`<div class="controls between">
      <button class="primary confirm" onClick=${nextDeal}><${Icon} name="play" />Next deal</button></div>`;
  else if (!held.length || live.seats[seat]?.conceded)
    controls = html`<div class="controls"><${Prompt}>You are watching. ${waitingFor(live)}<//></div>`;
  else if (seat === null) controls = html`<${Handover} view=${live} viewer=${viewer} />`;
  else controls = html`<${Controls} art=${art} view=${live} turn=${turn} online=${feed.online} />`;

  const shared = { art, view, places, sheet, events: covered ? [] : events };
  const over =
    !replaying &&
    (summarising
      ? html`<${DealSummary} ...${shared} />`
      : live.result && !resultSeen && html`<${Result} ...${shared} onClose=${() => setResultSeen(true)} />`);
  const log =
    !covered &&
    html`<${Log} art=${art} events=${replay.events ?? viewer.events} seats=${live.seats} onPoint=${point} />`;
  const dialogs = {
    log: ["What happened", log, "tall"],
    scores: ["Score sheet", html`<${ScoreSheet} seats=${live.seats} sheet=${sheet} />`],
    people: ["Players and seats", html`<${People} art=${art} viewer=${viewer} table=${table} />`],
    menu: [
      "Menu",
      html`<${Menu} art=${art} viewer=${viewer} table=${table} hasScores=${Boolean(sheet)} open=${setDialog}
        onReplay=${() => setReplaying(true)} />`,
    ],
  };
  const [title, body, size] = dialogs[dialog] ?? [];

  return html`<div class="table shape-${art.shape}" data-seq=${live.seq}
    aria-busy=${!viewer.settled || !turn.settled || replay.loading || !isTold(live, viewer.events)}>
    <${TopBar} title=${art.variant.title}>
      ${!replaying && html`<${UndoButton} viewer=${viewer} tokens=${table.tokens} run=${task.run} />`}
      <${IconButton} class=${art.variant.house_rules_in_force.length ? "flagged" : ""} icon="book"
        label="Rules" onClick=${() => setDialog("rules")} />
      <${IconButton} class="narrow-only" icon="log" label="Log" onClick=${() => setDialog("log")} />
      <${IconButton} icon="menu" label="Menu" onClick=${() => setDialog("menu")} />
    <//>
    <${Scene} ...${shared} turn=${replay.frame ? null : turn} lit=${lit} covered=${covered} controls=${controls}
      over=${over}>
      <${Ticker} art=${art} view=${view} events=${shared.events} held=${held} onPoint=${point} />
      <div class="overlays">
        ${!feed.online && html`<p class="toast" role="status">The connection is lost. Trying again…</p>`}
        ${
          freeSeats(live).length > 0 &&
          html`<button class="toast vacancy" onClick=${() => setDialog("people")}>
            <${Icon} name="person" />A seat is free. ${joinable ? "Take it" : "Fill it"}</button>`
        }
        ${
          notice &&
          html`<button key=${notice.text} class="toast refusal"
            onClick=${() => (turn.notice ? turn.dismiss() : task.run(() => setReplaying(false)))}>
          <${Icon} name="stop" />
          <span>
            <span role="alert"><${Sentence} art=${art} seats=${live.seats} said=${notice} /></span>
            <${Cause} houseRule=${houseRuleOf(art.variant, notice)} />
          </span>
        </button>`
        }
        <${UndoRequest} view=${live} tokens=${table.tokens} run=${task.run} />
        <${Question} art=${art} view=${live} turn=${turn} />
      </div>
    <//>
    <aside class="side"><h2>What happened</h2>${log}</aside>
    ${dialog === "rules" && html`<${RulesDialog} variant=${art.variant} onClose=${close} />`}
    ${title && html`<${Dialog} title=${title} class=${size} onClose=${close}>${body}<//>`}
  </div>`;
}
