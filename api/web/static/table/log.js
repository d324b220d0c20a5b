// What happened, in sentences.
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { withNames } from "../lib/words.js";
import { Avatar } from "../ui/icons.js";

const PAGE = 200;

// A transfer marked `chosen` only repeats its move.
const worthTelling = ({ type, text, data }) => text && type !== "turn" && !data.chosen;

export function Log({ events, seats }) {
  const ref = useRef();
  const following = useRef(true);
  const [most, setMost] = useState(PAGE);
  const told = events.filter(worthTelling);
  useLayoutEffect(() => {
    const follow = () => following.current && ref.current?.scrollTo(0, ref.current.scrollHeight);
    follow();
    requestAnimationFrame(follow); // in a dialog, it has no height until that opens
  }, [told.length]);
  const scrolled = ({ target }) => (following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 60);
  return html`<div ref=${ref} class="log" tabindex="0" role="group" aria-label="Log" onScroll=${scrolled}>
    ${told.length > most && html`<button onClick=${() => setMost(most + PAGE)}>Show earlier</button>`}
    <ol>
      ${told.slice(-most).map(
        ({ id, type, seat, text }) => html`<li key=${id} class="event-${type}">
          ${type === "move" && seats[seat] && html`<${Avatar} seat=${seats[seat]} />`}<span>${withNames(text, seats)}</span>
        </li>`,
      )}
    </ol>
  </div>`;
}

/** The sentences of the latest change, which is also what a screen reader announces. */
export function Ticker({ events, seats }) {
  const told = events.slice(-30).filter(worthTelling);
  const latest = told.filter(({ seq }) => seq === told.at(-1).seq);
  const shown = latest[0]?.type === "move" ? latest : latest.slice(-1);
  return html`<p class="ticker" aria-live="polite">${shown.map(({ text }) => withNames(text, seats)).join(" ")}</p>`;
}

/** The kinds that the latest move swept out of a shared pile, such as a trick. */
export function justCleared(events, place) {
  const seq = events.at(-1)?.seq;
  const swept = events.slice(-60).findLast((event) => event.seq === seq && event.data.from?.zone === place.name);
  return swept?.data.pieces.length > 1 ? swept.data.pieces.slice(-8) : [];
}
