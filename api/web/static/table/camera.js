// Panning and zooming a board. The camera frames the play by itself until somebody moves it.
import { useRef, useState } from "../vendor/preact.js";

export const CELL = 100; // pixels to a cell before the camera's scale, as in the style sheet

const LARGEST = 220; // pixels to a cell
const LARGEST_FITTED = 132;
const SMALLEST = 6;
const DRAG = 8; // pixels that a finger may slip in a tap

export function boundsOf(cells, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => (cells.length ? cells.map((cell) => cell[axis]) : [0]));
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + 1 + margin,
    bottom: Math.max(...ys) + 1 + margin,
  };
}

/** A camera is the board point in the middle of the window, and the pixels to a cell. */
export function framing({ left, top, right, bottom }, { width, height }) {
  const scale = Math.min(width / (right - left), height / (bottom - top), LARGEST_FITTED);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(scale, SMALLEST) };
}

export function useCamera(ref, size, automatic, onTap) {
  const [manual, setManual] = useState(null);
  const pointers = useRef(new Map());
  const dragged = useRef(false);
  const now = useRef();
  now.current = manual ?? automatic;
  const move = (camera) => setManual((now.current = camera));

  function fromMiddle({ clientX, clientY }) {
    const { left, top } = ref.current.getBoundingClientRect();
    return [clientX - left - size.width / 2, clientY - top - size.height / 2];
  }

  /** Keeps the board point that is under (dx, dy) where it is. */
  function zoom(factor, [dx, dy] = [0, 0]) {
    const { x, y, scale } = now.current;
    const next = Math.min(LARGEST, Math.max(SMALLEST, scale * factor));
    move({ x: x + dx / scale - dx / next, y: y + dy / scale - dy / next, scale: next });
  }

  function pan(dx, dy) {
    const { x, y, scale } = now.current;
    move({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  const release = (event) => pointers.current.delete(event.pointerId);
  const handlers = {
    onPointerDown(event) {
      if (event.isPrimary) {
        pointers.current.clear();
        dragged.current = false;
      }
      pointers.current.set(event.pointerId, fromMiddle(event));
    },
    onPointerMove(event) {
      const from = pointers.current.get(event.pointerId);
      if (!from || !event.buttons) return;
      const to = fromMiddle(event);
      if (!dragged.current && Math.hypot(to[0] - from[0], to[1] - from[1]) < DRAG) return;
      dragged.current = true;
      ref.current.setPointerCapture(event.pointerId);
      pointers.current.set(event.pointerId, to);
      const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
      const apart = (point) => Math.max(1, Math.hypot(point[0] - other[0], point[1] - other[1]));
      if (other) zoom(apart(to) / apart(from), other);
      else pan(to[0] - from[0], to[1] - from[1]);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onClickCapture(event) {
      if (dragged.current && event.detail) event.stopPropagation();
    },
    onClick(event) {
      if (event.target.closest("button")) return;
      const { x, y, scale } = now.current;
      const [dx, dy] = fromMiddle(event);
      onTap([Math.floor(x + dx / scale), Math.floor(y + dy / scale)]);
    },
    onWheel(event) {
      event.preventDefault();
      zoom(
        Math.exp((-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100)) / 400),
        fromMiddle(event),
      );
    },
  };

  /** Brings a cell into the window, if it is not there. */
  function reveal([column, row]) {
    const { x, y, scale } = now.current;
    const outside = (distance, length) => (Math.abs(distance) + 0.45) * scale > length / 2;
    if (outside(column + 0.5 - x, size.width) || outside(row + 0.5 - y, size.height)) {
      move({ x: column + 0.5, y: row + 0.5, scale });
    }
  }

  return {
    camera: now.current,
    manual: Boolean(manual),
    handlers,
    zoom,
    pan,
    reveal,
    fit: () => setManual(null),
  };
}
