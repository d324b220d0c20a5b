// The table as one view shows it: the other seats, the middle, and this seat's own things.
import { html } from "../vendor/preact.js";
import { useJustChanged } from "../lib/hooks.js";
import { classes, nameOf, withNames } from "../lib/words.js";
import { Board } from "./board.js";
import { Chain } from "./chain.js";
import { lastSwept } from "./happenings.js";
import { Hand, LastSwept, Row, Shown, Stack } from "./piles.js";
import { isSource } from "./places.js";
import { Seat } from "./seats.js";
import { Vars } from "./values.js";

const LINGER = 2500; // milliseconds

const isLarge = ({ layout }) => layout === "grid" || layout === "chain";

function Others({ art, view, places }) {
  const first = view.you === null ? 0 : view.you + 1;
  const seats = [...view.seats.slice(first), ...view.seats.slice(0, first)].filter(
    ({ seat }) => seat !== view.you,
  );
  return html`<section class="others" aria-label="Players">
    ${seats.map(
      (seat) => html`<${Seat} key=${seat.seat} art=${art} view=${view} seat=${seat}
        places=${places.filter((place) => place.seat === seat.seat && !isLarge(place))} />`,
    )}
  </section>`;
}

/** When all choose at once there is no earlier move to go by, so the phase's first sentence says what to do. */
function Together({ art, view, turn }) {
  const phase = art.variant.phases.find(({ id }) => id === view.phase);
  if (!phase?.simultaneous || !phase.about || view.result) return null;
  if (turn?.batch && art.variant.changes.length) return null; // its number may be wrong, and the prompt has the right one
  return html`<p class="together">${withNames(phase.about.split(/(?<=[.!?])\s/)[0], view.seats)}</p>`;
}

/**
 * `controls` goes above the hand, `children` in the middle, and `over` in front of the middle and the other seats.
 * `covered` leaves out the viewer's own things.
 */
export function Scene({ art, view, events, places, turn, lit, covered, controls, over, children }) {
  const large = places.filter(isLarge);
  const piles = places.filter((place) => place.seat === null && !isLarge(place));
  const own =
    view.you === null || covered
      ? null
      : places.filter((place) => place.seat === view.you && !isLarge(place));
  const rows = own?.filter(({ layout }) => layout === "row") ?? [];
  const hands = rows.filter(({ name }) => isSource(art.variant, name));
  if (!hands.length) hands.push(...rows.slice(0, 1));
  // A trick is not hurried off by the next one, unless this player has to play to that.
  const sweep = piles.map((place) => place.layout === "row" && lastSwept(events, place)?.seq).find(Boolean);
  const lingering = useJustChanged(sweep, LINGER) && Boolean(turn) && !turn.awaited;
  const shared = { art, view, events, turn, lit, lingering };

  return html`<div class=${classes("scene", over && "behind")}>
    <${Others} art=${art} view=${view} places=${places} />
    <main class=${classes("middle", large.length ? "with-board" : "piles-only")}>
      ${
        large.length > 0 &&
        html`<div class="boards">
        ${large.map((place) => {
          const owner = place.seat === null ? "" : `${nameOf(view.seats[place.seat])}: `;
          const title = large.length > 1 ? owner + place.label : undefined;
          return html`<${place.layout === "grid" ? Board : Chain} key=${place.key} place=${place}
            title=${title} ...${shared} />`;
        })}
      </div>`
      }
      <div class="shared">
        ${!large.length && html`<${Together} ...${shared} />`}
        <div class="piles">
          ${piles.map((place) =>
            place.layout === "stack"
              ? html`<${Stack} key=${place.key} place=${place} ...${shared} />`
              : html`<${Row} key=${place.key} place=${place} ...${shared} />`,
          )}
          ${!view.result && html`<${Shown} art=${art} events=${events} />`}
        </div>
        <div class="vars">
          <${Vars} art=${art} view=${view} vars=${view.vars} />
          ${view.order?.direction < 0 && !("direction" in view.vars) && html`<span class="var">Play goes<b>backwards</b></span>`}
          ${view.match && !view.result && html`<span class="var">Deal<b>${view.match.deal}</b></span>`}
          ${piles.map((place) => html`<${LastSwept} place=${place} ...${shared} />`)}
        </div>
      </div>
      ${children}
    </main>
    ${over}
    <section class=${classes("dock", own && view.to_move.includes(view.you) && "your-turn")}
      aria-label="Your place">
      <div class="dock-bar">
        ${
          own &&
          html`<${Seat} seat=${view.seats[view.you]}
          places=${own.filter((place) => !hands.includes(place))} ...${shared} />`
        }
        ${controls}
      </div>
      ${hands
        .filter((place, index) => place.count || !index)
        .map(
          (place) =>
            html`<${Hand} key=${place.key} place=${place} labelled=${hands.length > 1} ...${shared} />`,
        )}
    </section>
  </div>`;
}
