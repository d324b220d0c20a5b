// No control takes a tap that was aimed at what stood there before. For a moment an unseen shield lies over
// a spot that has just been tapped, and over any control of a game that has just taken another's place.

const MOMENT = 600; // milliseconds: longer than a slow double tap
const SLIP = 20; // pixels that a control may move and still be where it was
const CONTROLS = ".table button:not(.target, .log *), .table .window";
const TAPPED_ON_AND_ON = "[data-repeats]";

const shields = document.createElement("div");
let standing = new Map(); // of each control, its box and words
let lately = []; // the same of controls that have gone or moved, with `until`

function shield({ left, top, width, height }) {
  const element = document.createElement("div");
  element.className = "shield";
  for (const [side, pixels] of Object.entries({ left, top, width, height }))
    element.style[side] = `${pixels}px`;
  let timer;
  const holdOn = (event) => {
    event?.preventDefault(); // or the focus would leave the control beneath
    clearTimeout(timer);
    timer = setTimeout(() => element.remove(), MOMENT);
  };
  element.addEventListener("mousedown", holdOn);
  holdOn();
  shields.append(element);
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 4 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;

const measured = () =>
  new Map(
    [...document.querySelectorAll(CONTROLS)].map((element) => [
      element,
      {
        box: element.getBoundingClientRect(),
        words: element.matches(".action, .confirm") ? element.textContent : "",
      },
    ]),
  );

const unchanged = (was, is) =>
  was && is && was.words === is.words && Math.hypot(was.box.x - is.box.x, was.box.y - is.box.y) < SLIP;

function shieldNewcomers() {
  // All but an open dialog is out of a finger's reach, so that is where the shields must be.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (shields.parentNode !== top) top.append(shields);

  const [before, now] = [standing, performance.now()];
  standing = measured();
  const gone = [...before].filter(([element, was]) => !unchanged(was, standing.get(element)));
  lately = [
    ...lately.filter(({ until }) => until > now),
    ...gone.map(([, was]) => ({ ...was, until: now + MOMENT })),
  ];
  const aimedAt = [...before.values(), ...lately];
  for (const [element, is] of standing) {
    if (unchanged(before.get(element), is) || element.matches(`.window, dialog *, ${TAPPED_ON_AND_ON}`))
      continue;
    if (aimedAt.some(({ box }) => overlap(box, is.box))) shield(is.box);
  }
}

function shieldTap({ target, detail, clientX, clientY }) {
  const control = detail > 0 && target.closest("button, a");
  if (!control || control.closest(TAPPED_ON_AND_ON)) return;
  shield(control.getBoundingClientRect());
  shield({ left: clientX - SLIP / 2, top: clientY - SLIP / 2, width: SLIP, height: SLIP });
}

export function guardTaps(root) {
  const isPanning = ({ type, target }) => type === "attributes" && target.closest(".window");
  const watched = { childList: true, characterData: true, attributeFilter: ["style"], subtree: true };
  new MutationObserver((records) => records.every(isPanning) || shieldNewcomers()).observe(root, watched);
  addEventListener("click", shieldTap, true);
  for (const type of ["scroll", "resize"]) addEventListener(type, () => (standing = measured()), true);
  // The focus follows the move, so a key held down would go on to press whatever comes next.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });
}
