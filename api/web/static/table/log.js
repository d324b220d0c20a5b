// What happened, in sentences.
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { useSize } from "../lib/hooks.js";
import { withNames } from "../lib/words.js";
import { Avatar } from "../ui/icons.js";

const PAGE = 200;
const CELL = /\[(-?\d+), (-?\d+)\]/g;

// A transfer marked `chosen` only repeats its move.
const worthTelling = ({ type, text, data }) => text && type !== "turn" && !data.told;

/** A sentence that comes several times running is written once, with `times`. */
function condensed(events) {
  const told = [];
  for (const event of events.filter(worthTelling)) {
    const last = told.at(-1);
    if (last?.text === event.text && last.seq === event.seq) last.times++;
    else told.push({ ...event, times: 1 });
  }
  return told;
}

const sentence = ({ text, times }, seats) =>
  withNames(text.replace(CELL, "[$1,\u00a0$2]"), seats) + (times > 1 ? ` (× ${times})` : "");

/** The events of the latest change. */
function latestOf(events) {
  const seq = events.at(-1)?.seq;
  return events.slice(events.findLastIndex((event) => event.seq !== seq) + 1);
}

export function Log({ events, seats }) {
  const [ref, { height }] = useSize();
  const following = useRef(true);
  const [most, setMost] = useState(PAGE);
  const told = condensed(events);
  useLayoutEffect(() => {
    if (following.current) ref.current.scrollTo(0, ref.current.scrollHeight);
  }, [told.length, height]); // it has no height until its dialog opens, or a tablet is turned on its side
  const scrolled = ({ target }) =>
    (following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 60);
  return html`<div ref=${ref} class="log" tabindex="0" role="group" aria-label="Log" onScroll=${scrolled}>
    ${told.length > most && html`<button onClick=${() => setMost(most + PAGE)}>Show earlier</button>`}
    <ol>
      ${told.slice(-most).map(
        (event) => html`<li key=${event.id} class="event-${event.type}">
          ${event.type === "move" && html`<${Avatar} seat=${seats[event.seat]} />`}<span>
            ${sentence(event, seats)}</span>
        </li>`,
      )}
    </ol>
  </div>`;
}

/** The latest move and what came of it, which is also what a screen reader announces. */
export function Ticker({ events, seats }) {
  const latest = latestOf(events);
  const nextTurn = latest.findIndex(({ type }) => type === "turn");
  const shown =
    latest[0]?.type === "start" ? [] : condensed(nextTurn < 0 ? latest : latest.slice(0, nextTurn));
  return html`<p class="ticker" aria-live="polite">
    <span>${shown.map((event) => sentence(event, seats)).join(" ")}</span></p>`;
}

const GLANCE = 8; // pieces

/** The kinds that the latest move swept out of a shared pile, such as a trick. */
export function justCleared(events, place) {
  const swept = latestOf(events).findLast(({ data }) => data.from?.zone === place.name);
  return swept?.data.pieces.length > 1 ? swept.data.pieces.slice(-GLANCE) : [];
}

/** The kinds that the latest move showed without moving them, as at a showdown. */
export const justShown = (events) =>
  latestOf(events)
    .filter(({ type }) => type === "reveal")
    .flatMap(({ data }) => data.pieces)
    .slice(-GLANCE);

/** The seat that each of these kinds came from, if they are the last ones to have been played to this pile. */
export function playersOf(events, place, kinds) {
  const arrivals = events
    .slice(-200)
    .filter(({ data }) => data.to?.zone === place.name)
    .slice(-kinds.length);
  const known = kinds.length && kinds.every((kind, index) => String(arrivals[index]?.data.pieces) === kind);
  return known && !place.hint.sort ? arrivals.map(({ data }) => data.from.seat) : [];
}
