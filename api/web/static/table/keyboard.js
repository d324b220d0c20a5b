// Playing without a pointer: the arrows move between whatever can be chosen, and focus follows the move.
import { useEffect, useRef } from "../vendor/preact.js";
import { useKeys } from "../lib/hooks.js";

// Where focus goes next, by preference.
const WANTED = [
  ".question button:enabled",
  ".dock .confirm",
  ".target:not(.filled)",
  ".held.offer",
  ".action",
  ".afterwards .primary",
];
const CHOOSABLE = ".offer:enabled, .confirm:enabled, .controls button";

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const firstWanted = () => WANTED.map((selector) => document.querySelector(selector)).find(Boolean);

function focusToward(dx, dy) {
  const from = document.activeElement;
  if (!from.matches(`${CHOOSABLE}, .held`)) return firstWanted()?.focus();
  const [x, y] = middleOf(from);
  const ahead = [...document.querySelectorAll(CHOOSABLE)]
    .map((element) => {
      const [ex, ey] = middleOf(element);
      return {
        element,
        along: (ex - x) * dx + (ey - y) * dy,
        aside: Math.abs((ex - x) * dy + (ey - y) * dx),
      };
    })
    .filter(({ along }) => along > 14);
  ahead.sort((a, b) => a.along + 3 * a.aside - (b.along + 3 * b.aside))[0]?.element.focus();
}

/** `stage` changes whenever there is something new to choose from. With no `turn`, the keys are left alone. */
export function useKeyboard(turn, stage) {
  const typing = useRef(false);
  useEffect(() => {
    const note = (event) => (typing.current = event.type === "keydown");
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, note, true);
    return () => ["keydown", "pointerdown"].forEach((type) => removeEventListener(type, note, true));
  }, []);
  useEffect(() => {
    const focused = document.activeElement;
    const lost = focused.matches("body, h1, .prompt");
    if (focused.closest("dialog") || !(lost || focused.closest(".scene button"))) return;
    // A finger needs no ring round a card, so for it the focus rests on the words that say what to do.
    const next =
      (typing.current && turn && firstWanted()) ||
      (lost && document.querySelector(".dock .prompt, .dock .confirm"));
    if (next) next.focus({ preventScroll: !typing.current });
  }, [stage]);
  useKeys(
    !turn
      ? {}
      : {
          ArrowLeft: () => focusToward(-1, 0),
          ArrowRight: () => focusToward(1, 0),
          ArrowUp: () => focusToward(0, -1),
          ArrowDown: () => focusToward(0, 1),
          Escape: turn.cancel,
          r: turn.turn,
          R: turn.turn,
        },
  );
}
