// The table as one view shows it: the other seats, the middle, and this seat's own things.
import { html, useEffect, useRef } from "../vendor/preact.js";
import { classes, nameOf, withNames } from "../lib/words.js";
import { Board } from "./board.js";
import { Chain } from "./chain.js";
import { Ticker } from "./log.js";
import { Hand, Row, Shown, Stack } from "./piles.js";
import { isSource } from "./places.js";
import { Seat } from "./seats.js";
import { Vars } from "./values.js";

const isLarge = ({ layout }) => layout === "grid" || layout === "chain";

function Others({ art, view, places }) {
  const ref = useRef();
  const first = view.you === null ? 0 : view.you + 1;
  const seats = [...view.seats.slice(first), ...view.seats.slice(0, first)].filter(
    ({ seat }) => seat !== view.you,
  );
  useEffect(() => {
    const awaited = ref.current.querySelector(".awaited");
    if (awaited) ref.current.scrollTo({ left: awaited.offsetLeft - 40, behavior: "smooth" });
  }, [view.to_move[0]]);
  return html`<section ref=${ref} class="others" aria-label="Players">
    ${seats.map(
      (seat) => html`<${Seat} key=${seat.seat} art=${art} view=${view} seat=${seat}
        places=${places.filter((place) => place.seat === seat.seat && !isLarge(place))} />`,
    )}
  </section>`;
}

/** When all choose at once there is no earlier move to go by, so the phase's first sentence says what to do. */
function Together({ art, view }) {
  const phase = art.variant.phases.find(({ id }) => id === view.phase);
  if (!phase?.simultaneous || !phase.about || view.result) return null;
  return html`<p class="together">${withNames(phase.about.split(/(?<=[.!?])\s/)[0], view.seats)}</p>`;
}

/** `controls` goes above the hand, and `children` over the middle. `covered` leaves out the viewer's own things. */
export function Scene({ art, view, events, places, turn, covered, controls, children }) {
  const large = places.filter(isLarge);
  const piles = places.filter((place) => place.seat === null && !isLarge(place));
  const own =
    view.you === null || covered
      ? null
      : places.filter((place) => place.seat === view.you && !isLarge(place));
  const rows = own?.filter(({ layout }) => layout === "row") ?? [];
  const hands = rows.filter(({ name }) => isSource(art.variant, name));
  if (!hands.length) hands.push(...rows.slice(0, 1));
  const shared = { art, view, turn };

  return html`<div class="scene">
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
        ${!large.length && html`<${Together} art=${art} view=${view} />`}
        <div class="piles">
          ${piles.map((place) =>
            place.layout === "stack"
              ? html`<${Stack} key=${place.key} place=${place} ...${shared} />`
              : html`<${Row} key=${place.key} place=${place} events=${events} ...${shared} />`,
          )}
          ${!view.result && html`<${Shown} art=${art} events=${events} />`}
        </div>
        <div class="vars"><${Vars} art=${art} view=${view} vars=${view.vars} /></div>
      </div>
      <${Ticker} events=${events} seats=${view.seats} />
      ${children}
    </main>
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
