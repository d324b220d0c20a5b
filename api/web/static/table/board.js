// A grid: its pieces, the markers standing on them, and the cells that can be chosen.
import { html, useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";
import { keyOf } from "../client/index.js";
import { useSize } from "../lib/hooks.js";
import { classes } from "../lib/words.js";
import { Marker, Picture } from "../ui/art.js";
import { IconButton } from "../ui/icons.js";
import { Areas, cornersOf } from "./areas.js";
import { boundsOf, CELL, framing, useCamera } from "./camera.js";
import { chosen, isLit } from "./places.js";

const CROWD = 16; // with more cells on offer, a piece is previewed only under the pointer
const FINGER = 44; // a cell smaller than this is hard to tap
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

const at = ([x, y]) => `${x * CELL}px ${y * CELL}px`;
const turned = (rotation = 0) => `${rotation * 90}deg`;

/** Each cell on offer, with the piece that would lie there and its first rotation, where those are known. */
function targetsOf(art, place, turn) {
  const targets = new Map();
  const laid = new Set(place.pieces.map(({ cell }) => keyOf(cell)));
  for (const { partial, choice, values, moves } of turn?.offersIn(place).toReversed() ?? []) {
    const kind = chosen(art.variant, partial, "piece");
    const turns = art.variant.actions[partial.action].choices.find(({ type }) => type === "rotation");
    const firsts = new Map(moves?.toReversed().map((move) => [keyOf(move[choice.id]), move[turns?.id]]));
    for (const cell of values) {
      const previewed = kind !== undefined && (moves || !turns);
      const key = keyOf(cell);
      targets.set(key, {
        cell,
        filled: laid.has(key),
        action: partial.action,
        kind: previewed ? kind : undefined,
        rotation: firsts.get(key),
      });
    }
  }
  const picked = (turn?.confirming || turn?.sending) && targets.get(keyOf(turn.cell));
  if (picked) {
    const kind = chosen(art.variant, turn.step.partial, "piece");
    Object.assign(picked, { picked: true, kind, rotation: turn.rotation ?? picked.rotation });
  }
  return turn?.sending
    ? [picked].filter((target) => target && !(target.filled && target.kind))
    : [...targets.values()];
}

/** The whole board if its cells are large enough to tap, and otherwise the part that matters now. */
function automaticCamera(place, targets, size, lit) {
  const { width, height } = place.zone.grid;
  const cells = place.pieces.map(({ cell }) => cell);
  const offered = targets.map(({ cell }) => cell);
  // Room is kept for the next piece, so that choosing one does not move the board.
  const around = ([x, y]) => [
    [x - 1, y - 1],
    [x + 1, y + 1],
  ];
  const room = place.hint.areas ? [...cornersOf(place), ...cells] : cells.flatMap(around);
  const bounds =
    width && height
      ? boundsOf(
          [
            [0, 0],
            [width - 1, height - 1],
          ],
          0.16,
        )
      : boundsOf([...room, ...offered, ...(lit ? [lit] : [])], 0.1);
  const whole = framing(bounds, size);
  if (whole.scale >= FINGER || lit) return whole;
  const spaces = targets.filter(({ filled }) => !filled).map(({ cell }) => cell);
  const near = spaces.length ? framing(boundsOf(spaces, 1), size) : whole;
  const picked = targets.find((target) => target.picked);
  const close = FINGER * 1.5;
  if (picked && near.scale < FINGER)
    return { x: picked.cell[0] + 0.5, y: picked.cell[1] + 0.5, scale: close };
  if (place.hint.areas) return whole;
  return near.scale > whole.scale * 1.15 ? { ...near, scale: Math.min(near.scale, close) } : whole;
}

/** A marker runs along the pieces between where it stood and where it stands. */
function Standing({ art, marker, label, cell, path }) {
  const ref = useRef();
  const before = useRef(cell);
  useLayoutEffect(() => {
    const [from, to] = [before.current, cell].map((end) =>
      path.findIndex((step) => keyOf(step) === keyOf(end)),
    );
    const stops = [before.current, ...(to > from ? path.slice(from + 1, to).slice(-8) : []), cell];
    if (keyOf(before.current) !== keyOf(cell) && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const frames = stops.map((stop) => ({ translate: at(stop) }));
      ref.current.animate(frames, { duration: 280 * stops.length, easing: "ease-in-out" });
    }
    before.current = cell;
  }, [keyOf(cell)]);
  return html`<img ref=${ref} class="standing" src=${art.marker(marker)} alt="${label} at ${cell.join(", ")}"
    draggable=${false} style=${{ translate: at(cell) }} />`;
}

function Markers({ art, view, place }) {
  const path = place.pieces.map(({ cell }) => cell);
  const owners = [view, ...view.seats.filter(({ seat }) => [null, seat].includes(place.seat))];
  return owners.flatMap(({ vars, seat }) =>
    Object.entries(vars).map(([name, value]) => {
      const { show, grid, marker } = art.hint("vars", name);
      const cell = Array.isArray(value) ? value : path[value];
      if (show !== "marker" || grid !== place.name || cell?.length !== 2) return null;
      return html`<${Standing} key="${seat}/${name}" art=${art} marker=${marker ?? "circle"} cell=${cell}
        path=${path}
        label=${art.label("vars", name)} />`;
    }),
  );
}

export function Board({ art, view, place, turn, lit, title }) {
  const [ref, size] = useSize();
  const { width, height } = place.zone.grid;
  const targets = targetsOf(art, place, turn);
  const litCell = isLit(place, lit) ? lit.cell : undefined;
  const inside = ([x, y]) => !(width && height) || (x >= 0 && y >= 0 && x < width && y < height);
  const tapped = (cell) => inside(cell) && turn?.tap(place, cell);
  const { camera, manual, handlers, zoom, pan, reveal, fit } = useCamera(
    ref,
    size,
    automaticCamera(place, targets, size, litCell),
    tapped,
  );
  const crowded = targets.filter(({ filled }) => !filled).length > CROWD;
  const newest = place.pieces.at(-1)?.cell;
  const wanted = litCell ?? targets.find(({ picked }) => picked)?.cell ?? newest;
  useEffect(() => void (manual && wanted && reveal(wanted)), [keyOf(wanted)]);

  function pressed(event) {
    if (event.target !== ref.current) return;
    if (PANS[event.key]) pan(...PANS[event.key]);
    else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 0.8 : 1.25);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
  }

  const zoomed = camera.scale / CELL;
  const shift = `${size.width / 2 - camera.x * camera.scale}px, ${size.height / 2 - camera.y * camera.scale}px`;
  return html`<section class="board">
    <div ref=${ref} class="window" role="group" tabindex="0" aria-label=${title ?? place.label}
      onKeyDown=${pressed} ...${handlers}>
      ${
        size.width > 0 &&
        html`<div class=${classes("world", !manual && "glides", crowded && "crowded")}
          style=${{ transform: `translate(${shift}) scale(${zoomed})`, "--zoom": String(zoomed) }}>
        ${
          width &&
          height &&
          html`<div class="frame"
          style=${{ width: `${width * CELL}px`, height: `${height * CELL}px` }} />`
        }
        <${Areas} key="areas" view=${view} place=${place} />
        ${place.pieces.map(
          ({ kind, cell, rotation }) => html`<${Picture} key="${cell}/${kind}" art=${art} kind=${kind}
            class=${classes("laid", cell === newest && "newest")} alt="${art.name(kind)} at ${cell.join(", ")}"
            style=${{ translate: at(cell), rotate: turned(rotation) }} />`,
        )}
        <${Markers} key="markers" art=${art} view=${view} place=${place} />
        ${litCell && html`<div key=${lit} class="lit" style=${{ translate: at(litCell) }} />`}
        ${targets.map(
          ({ cell, kind, rotation, picked, filled, action }) => html`<button key=${keyOf(cell)}
            class=${classes("target offer", picked && "picked", filled && "filled", kind === undefined && "bare", filled && turn.step && "asked", turn.sending && "sending")}
            aria-label="${filled ? "Piece" : "Space"} at ${cell.join(", ")}" aria-pressed=${Boolean(picked)}
            title=${filled ? art.label("actions", action) : undefined}
            style=${{ translate: at(cell) }} onClick=${() => turn.tap(place, cell)}
            onFocus=${({ target }) => target.matches(":focus-visible") && reveal(cell)}>
            ${
              kind !== undefined &&
              html`<${Picture} art=${art} kind=${kind} alt=""
              style=${{ rotate: turned(rotation) }} />`
            }
            ${filled && html`<${Marker} art=${art} name=${art.hint("actions", action).marker ?? "circle"} />`}
          </button>`,
        )}
      </div>`
      }
    </div>
    ${title && html`<h3>${title}</h3>`}
    <div class="zoom" data-repeats>
      <${IconButton} icon="plus" label="Zoom in" onClick=${() => zoom(1.3)} />
      <${IconButton} icon="minus" label="Zoom out" onClick=${() => zoom(1 / 1.3)} />
      <${IconButton} icon="fit" label="Fit the board" disabled=${!manual} onClick=${fit} />
    </div>
  </section>`;
}
