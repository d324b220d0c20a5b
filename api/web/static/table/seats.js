// Who is at the table: each seat's name, clock, vars and small piles.
import { html, useEffect, useState } from "../vendor/preact.js";
import { serverNow } from "../lib/api.js";
import { classes, nameOf } from "../lib/words.js";
import { Avatar, Icon } from "../ui/icons.js";
import { Glimpse, Stack } from "./piles.js";
import { Vars } from "./values.js";

function Clock({ at }) {
  const remaining = () => Math.max(0, Math.ceil(at - serverNow()));
  const [, setTick] = useState();
  useEffect(() => {
    const timer = setInterval(() => setTick(remaining()), 250);
    return () => clearInterval(timer);
  }, [at]);
  const left = remaining();
  const parts = left < 3600 ? [left / 60, left % 60] : [left / 3600, (left / 60) % 60, left % 60];
  const time = parts.map((part, place) => String(Math.floor(part)).padStart(place ? 2 : 1, "0")).join(":");
  return html`<span class=${classes("clock", left <= 10 && "low")} role="timer">
    <${Icon} name="clock" />${time}</span>`;
}

export function Seat({ art, view, seat, places, turn }) {
  const awaited = view.to_move.includes(seat.seat);
  const deadline = view.clock?.deadlines.find((entry) => entry.seat === seat.seat);
  const { teams } = art.variant;
  const pile = (place) =>
    place.layout === "stack"
      ? html`<${Stack} key=${place.key} art=${art} place=${place} turn=${turn} />`
      : html`<${Glimpse} key=${place.key} art=${art} place=${place} />`;
  return html`<div class=${classes("seat", awaited && "awaited")} role="group" aria-label=${nameOf(seat)}
    aria-current=${awaited}>
    <div class="who">
      <${Avatar} seat=${seat} />
      <b>${nameOf(seat)}</b>
      ${
        view.result?.winners.includes(seat.seat) &&
        html`<span class="winner" title="Winner">
        <${Icon} name="crown" /></span>`
      }
      ${deadline && html`<${Clock} at=${deadline.at} />`}
    </div>
    <div class="things">
      ${places.filter(({ count }) => count).map(pile)}
      ${teams > 1 && html`<span class="var">Team<b>${(seat.seat % teams) + 1}</b></span>`}
      <${Vars} art=${art} view=${view} vars=${seat.vars} />
    </div>
  </div>`;
}
