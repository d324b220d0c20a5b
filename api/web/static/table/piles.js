// Piles: a stack shows its top piece, and a row shows them all.
import { html, useEffect, useState } from "../vendor/preact.js";
import { useSize } from "../lib/hooks.js";
import { classes, nameOf } from "../lib/words.js";
import { Picture } from "../ui/art.js";
import { Avatar, Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";
import { lastSwept, latestMove, playersOf, received, shownIn } from "./happenings.js";
import { isLit, rowOf, suits } from "./places.js";

const GROUPED_FROM = 30; // in a row this long, copies of a kind lie on one another
const GLIMPSE = { backs: 6, faces: 18 };
const HEIGHTS = { card: 1.4, domino: 2, tile: 1, token: 1 };
const GAP = 8;
const FINGER = 44;
const SQUEEZED = { size: 40, gap: 4 }; // for when it saves a row
const GLANCE = 8; // pieces

function Contents({ art, place, onClose }) {
  return html`<${Dialog} title=${place.label} class="wide" onClose=${onClose}>
    ${place.zone.about && html`<p>${place.zone.about}</p>`}
    <div class="spread">
      ${rowOf(art, place).map(({ kind }) => html`<${Picture} art=${art} kind=${kind} />`)}</div>
  <//>`;
}

/** A pile that opens to show what is in it, unless a tap on it means a move. */
function Openable({ art, place, onTap, class: extra, children }) {
  const [open, setOpen] = useState(false);
  const seen = place.pieces.filter(({ kind }) => kind !== undefined);
  const tap = onTap ?? (seen.length ? () => setOpen(true) : undefined);
  const top = place.layout === "stack" && seen.length ? `, ${art.name(seen.at(-1).kind)} on top` : "";
  return html`<${tap ? "button" : "div"} class=${extra} role=${tap ? undefined : "img"} onClick=${tap}
    title=${place.label}
      aria-label="${place.label}: ${place.count}${top}">
      ${children}
    <//>
    ${open && html`<${Contents} art=${art} place=${place} onClose=${() => setOpen(false)} />`}`;
}

export function Stack({ art, place, turn, lit }) {
  const action = Object.keys(art.variant.actions).find(
    (name) => art.hint("actions", name).zone === place.name,
  );
  const opening = turn?.openings.find(({ partial }) => partial.action === action);
  const onTap = action && turn?.wanted ? () => turn.tapAction(action) : undefined;
  const { kind } = place.pieces.at(-1) ?? {};
  return html`<div class="pile">
    <${Openable} art=${art} place=${place} onTap=${onTap}
      class=${classes("stack", place.count > 1 && "deep", opening && "offer", isLit(place, lit) && "lit")}>
      ${
        place.count
          ? html`<${Picture} key="${kind}" art=${art} kind=${kind} />`
          : html`<span
        class="slot piece ${art.shape}" />`
      }
      ${place.count > 0 && html`<span class="count">${place.count}</span>`}
    <//>
    <span class="label" aria-hidden="true">${place.label}</span>
  </div>`;
}

/** Somebody else's row, small. */
export function Glimpse({ art, place }) {
  const row = rowOf(art, place);
  const hidden = row.every(({ kind }) => kind === undefined);
  const shown = row.slice(-GLIMPSE[hidden ? "backs" : "faces"]);
  return html`<${Openable} art=${art} place=${place} class=${classes("glimpse", hidden && "backs")}>
    <span class="fan">${shown.map(({ kind }) => html`<${Picture} art=${art} kind=${kind} />`)}</span>
    <span class="count">${place.count}</span>
  <//>`;
}

function spotsOf(art, place) {
  const copies = new Map();
  const row = rowOf(art, place).map(({ kind }) => {
    copies.set(kind, (copies.get(kind) ?? 0) + 1);
    return { kind, spot: `${place.key}/${kind}/${copies.get(kind)}`, first: copies.get(kind) === 1 };
  });
  return row.length < GROUPED_FROM
    ? row
    : row.filter(({ first }) => first).map((entry) => ({ ...entry, copies: copies.get(entry.kind) }));
}

function Pieces({ art, view, place, turn, spots, players = [], fresh = [] }) {
  const choosing = Object.values(art.variant.actions).some(({ choices }) =>
    choices.some((choice) => suits(place, choice, view.you)),
  );
  return spots.map(({ kind, spot, copies }, index) => {
    const player = view.seats[players[index]];
    const isNew =
      spots.slice(0, index).filter((other) => other.kind === kind).length <
      fresh.filter((other) => other === kind).length;
    const picture = html`<${Picture} art=${art} kind=${kind} />
      ${
        copies > 1 &&
        html`<span class="count">
        ${copies}</span>`
      }${player && html`<${Avatar} seat=${player} />`}${isNew && html`<span class="new" aria-hidden="true">New</span>`}`;
    if (!turn || !choosing || kind === undefined)
      return html`<span key=${spot} class="held">${picture}</span>`;
    const offered = turn.offersAt(place, kind).length > 0;
    const picked = turn.spots.includes(spot);
    const about = [offered && "can be played", isNew && "new"].filter(Boolean).join(", ");
    const state = offered ? "offer" : turn.ready && turn.awaited && "barred";
    return html`<button key=${spot} class=${classes("held", state, picked && "picked", picked && turn.sending && "sending")}
      aria-pressed=${picked} aria-description=${about || undefined} onClick=${() => turn.tap(place, kind, spot)}>
      ${picture}
    </button>`;
  });
}

/** A row that is empty or `lingering` keeps what was swept from it, whose last piece would otherwise never be seen. */
export function Row({ art, view, events, place, turn, lit, lingering }) {
  const swept = (!place.count || lingering) && lastSwept(events, place);
  const spots = swept ? swept.kinds.map((kind, spot) => ({ kind, spot })) : spotsOf(art, place);
  const players = swept
    ? swept.players
    : playersOf(
        events,
        place,
        spots.map(({ kind }) => kind),
      );
  const taker = swept && view.seats[swept.taker];
  return html`<div class="pile">
    <div class=${classes("row", swept && "gone", isLit(place, lit) && "lit")} role="group" aria-label=${place.label}>
      <${Pieces} art=${art} view=${view} place=${place} turn=${swept ? null : turn} spots=${spots}
        players=${players} />
      ${!spots.length && html`<span class="slot piece ${art.shape}" />`}
    </div>
    <span class="label" aria-hidden=${!taker}>${taker ? `${nameOf(taker)} took these` : place.label}</span>
  </div>`;
}

/** A trick that has been taken, small. */
export const Swept = ({ art, view, swept: { kinds, taker } }) =>
  html`<p class="swept" role="group" aria-label="Last taken">
    <span>${nameOf(view.seats[taker])} took</span>
    <span class="shown">${kinds.map((kind) => html`<${Picture} art=${art} kind=${kind} />`)}</span>
  </p>`;

/** The last trick stays in sight while the next is played. */
export function LastSwept({ art, view, events, place, lingering }) {
  const swept = place.layout === "row" && place.count > 0 && !lingering && lastSwept(events, place);
  return view.seats[swept?.taker] && html`<${Swept} art=${art} view=${view} swept=${swept} />`;
}

export function Shown({ art, events }) {
  const kinds = shownIn(latestMove(events)).flatMap(({ kinds }) => kinds);
  if (!kinds.length) return null;
  return html`<div class="row" role="group" aria-label="Shown">
    ${kinds.slice(-GLANCE).map((kind) => html`<span class="held"><${Picture} art=${art} kind=${kind} /></span>`)}
  </div>`;
}

/** {size, gap, columns}: the largest pieces that fit the room in the fewest rows, and that a finger can tap. */
function arranged(count, shape, width, height) {
  const tall = HEIGHTS[shape];
  const layouts = [1, 2, 3].map((rows) => {
    const columns = Math.max(1, Math.ceil(count / rows));
    const size = Math.floor(
      Math.min(104, 150 / tall, (width + GAP) / columns - GAP, (height / Math.max(rows, 1.3) - GAP) / tall),
    );
    return { size, gap: GAP, columns, worth: size * 0.86 ** rows };
  });
  const [best] = layouts.filter(({ size }) => size >= FINGER).sort((a, b) => b.worth - a.worth);
  const packed = ({ size, gap }) => {
    const columns = Math.max(1, Math.min(count, Math.floor((width + gap) / (size + gap))));
    return { size, gap, columns, rows: Math.ceil(count / columns) };
  };
  const [usual, squeezed] = [{ ...SQUEEZED, size: FINGER }, SQUEEZED].map(packed);
  return best ?? (squeezed.rows <= 2 && squeezed.rows < usual.rows ? squeezed : usual);
}

/** The player's own row, as large as there is room for. */
export function Hand({ art, view, events, place, turn, labelled }) {
  const [ref, { width, height }] = useSize();
  const [more, setMore] = useState(false);
  const spots = spotsOf(art, place);
  const hasBoard = Object.values(art.variant.zones).some(({ grid }) => grid);
  const { size, gap, columns } = arranged(
    spots.length,
    art.shape,
    width - 4,
    innerHeight * (hasBoard ? 0.17 : 0.27),
  );
  // A phone shows no scroll bar, so nothing else would say that there are further rows.
  function lookBelow() {
    const { scrollHeight, scrollTop, clientHeight } = ref.current;
    setMore(scrollHeight - scrollTop - clientHeight > FINGER / 2);
  }
  const turnPage = () => ref.current.scrollBy({ top: height - FINGER, behavior: "smooth" });
  useEffect(lookBelow, [spots.length, size, columns, height]);
  return html`${labelled && html`<span class="label">${place.label}</span>`}
    <div ref=${ref} class="hand" role="group" aria-label=${place.label} onScroll=${lookBelow}
      style=${{ "--piece": `${size}px`, "--columns": String(columns), gap: `${GAP}px ${gap}px` }}>
      <${Pieces} art=${art} view=${view} place=${place} turn=${turn} spots=${spots} fresh=${received(events, place)} />
    </div>
    ${more && html`<div class="more"><button data-repeats onClick=${turnPage}><${Icon} name="down" />More</button></div>`}`;
}
