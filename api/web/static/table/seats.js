// Who is at the table: each seat's name, clock, vars and small piles.
import { html, useEffect, useState } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { classes, nameOf } from "../lib/words.js";
import { Avatar, Icon } from "../ui/icons.js";
import { presenceOf } from "./people.js";
import { Glimpse, Stack } from "./piles.js";
import { Vars } from "./values.js";

function Clock({ at, paused_until }) {
  const remaining = () => Math.max(0, Math.ceil(at - Math.max(server.now(), paused_until ?? 0)));
  const [, setTick] = useState();
  useEffect(() => {
    const timer = setInterval(() => setTick(remaining()), 250);
    return () => clearInterval(timer);
  }, [at, paused_until]);
  const left = remaining();
  const parts = left < 3600 ? [left / 60, left % 60] : [left / 3600, (left / 60) % 60, left % 60];
  const time = parts.map((part, place) => String(Math.floor(part)).padStart(place ? 2 : 1, "0")).join(":");
  return html`<span class=${classes("clock", left <= 10 && "low")} role="timer">
    <${Icon} name="clock" />${time}</span>`;
}

/** What keeps this seat from playing as usual. */
function statesOf({ order, presence }, seat) {
  const turns = (count) => (count > 1 ? `${count} turns` : "a turn");
  return [
    seat.taken === false && "Free seat",
    seat.conceded && (seat.conceded === "timeout" ? "Out of time" : "Resigned"),
    presenceOf(presence, seat)?.present === false && "Away",
    order?.out.includes(seat.seat) && "Out",
    order?.skips[seat.seat] > 0 && `Misses ${turns(order.skips[seat.seat])}`,
    order?.extra_turns[seat.seat] > 0 && "Goes again",
  ].filter(Boolean);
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
      ${seat.seat !== view.you && presenceOf(view.presence, seat)?.connected && html`<i class="connected" role="img" aria-label="Connected" title="Connected" />`}
      ${
        view.result?.winners.includes(seat.seat) &&
        html`<span class="winner" title="Winner">
        <${Icon} name="crown" /></span>`
      }
    </div>
    <div class="things">
      ${deadline && html`<${Clock} key="clock" ...${deadline} />`}
      ${places.filter(({ count }) => count).map(pile)}
      ${teams > 1 && html`<span class="var">Team<b>${(seat.seat % teams) + 1}</b></span>`}
      ${statesOf(view, seat).map((words) => html`<span class="var state">${words}</span>`)}
      ${view.match && html`<span class="var">${["best_of", "won"].includes(view.match.kind) ? "Won" : "Total"}<b>${view.match.totals[seat.seat]}</b></span>`}
      <${Vars} art=${art} view=${view} vars=${seat.vars} />
    </div>
  </div>`;
}
