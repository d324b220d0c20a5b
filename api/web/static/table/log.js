// What happened, in sentences: all of it in the log, and the latest under the table.
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { useSize } from "../lib/hooks.js";
import { classes } from "../lib/words.js";
import { Avatar, Icon } from "../ui/icons.js";
import { isDeal, undoneIn, whereabouts, withCauses } from "./happenings.js";
import { houseRuleOf, Sentence } from "./sentence.js";

const PAGE = 200;
const RECENT = 300; // events
const IN_BRIEF = 3; // sentences
const ABOUT_PEOPLE = [
  "concede",
  "retire",
  "timeout",
  "leave",
  "handover",
  "undo",
  "undo_declined",
  "missed_turn",
];

/**
 * The events worth telling, each with its `place` and `houseRule`. A sentence that comes several times running
 * is written once, with `times`.
 */
function linesOf(art, events) {
  const lines = [];
  events.forEach((event, index) => {
    const last = lines.at(-1)?.seq === event.seq ? lines.at(-1) : undefined;
    const houseRule = event.data.house_rule && houseRuleOf(art.variant, event.data);
    if (!event.text || event.type === "turn" || event.data.told) return;
    if (last?.text === event.text) return void last.times++;
    const named = last?.cause === houseRule; // once is enough for a run of its effects
    const place = whereabouts(event, events[index + 1]);
    lines.push({ ...event, times: 1, place, cause: houseRule, houseRule: !named && houseRule });
  });
  return lines;
}

const Line = ({ art, seats, line }) =>
  html`<${Sentence} art=${art} seats=${seats} said=${line} houseRule=${line.houseRule} />`;

/** `onPoint` takes the place of a line that is tapped. */
export function Log({ art, events, seats, onPoint }) {
  const [ref, { height }] = useSize();
  const following = useRef(true);
  const [most, setMost] = useState(PAGE);
  const lines = linesOf(art, withCauses(events));
  const undone = undoneIn(events);
  useLayoutEffect(() => {
    if (following.current) ref.current.scrollTo(0, ref.current.scrollHeight);
  }, [lines.length, height]); // it has no height until its dialog opens, or a tablet is turned on its side
  const scrolled = ({ target }) =>
    (following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 60);
  return html`<div ref=${ref} class="log" tabindex="0" role="group" aria-label="Log" onScroll=${scrolled}>
    ${lines.length > most && html`<button onClick=${() => setMost(most + PAGE)}>Show earlier</button>`}
    <ol>
      ${lines.slice(-most).map((line) => {
        const words = html`<${Line} art=${art} seats=${seats} line=${line} />`;
        return html`<li key=${line.id} class=${classes(`event-${line.type}`, undone.has(line.seq) && "undone")}>
          ${line.type === "move" && seats[line.seat] && html`<${Avatar} seat=${seats[line.seat]} />`}
          ${
            line.place && !undone.has(line.seq)
              ? html`<button class="line" title="Show where" onClick=${() => onPoint(line.place)}>
                <span>${words}</span><${Icon} name="pin" /></button>`
              : html`<span>${words}</span>`
          }
        </li>`;
      })}
    </ol>
  </div>`;
}

/**
 * The lines of recent changes, a list for each, without what only prepares the next turn or deal. One is `news`
 * if it is about people or a house rule, or if it is or follows an exclamation.
 */
function changesOf(art, events) {
  const changes = new Map();
  const start = events.findIndex(({ type }) => type === "start");
  for (const event of events.slice(Math.max(start, events.length - RECENT, 0)))
    changes.set(event.seq, [...(changes.get(event.seq) ?? []), event]);
  return [...changes.values()].map((change) => {
    const next = change.find((event) => event.type === "turn" || isDeal(event));
    const isBefore = (line) => !next || change.findIndex(({ id }) => id === line.id) < change.indexOf(next);
    let exclaimed = false;
    return linesOf(art, change)
      .map((line) => {
        exclaimed = isBefore(line) && (exclaimed || line.message?.template.includes("!"));
        return { ...line, news: exclaimed || Boolean(line.cause) || ABOUT_PEOPLE.includes(line.type) };
      })
      .filter((line) => isBefore(line) || (line.news && change[0].type !== "start"));
  });
}

/** The latest move and what came of it, under any news since this device last moved. Nothing is cut off. */
export function Ticker({ art, events, view, held, onPoint }) {
  const changes = changesOf(art, withCauses(events));
  const since = changes.findLastIndex((lines) =>
    lines.some(({ type, seat }) => type === "move" && held.includes(seat)),
  );
  const news = changes
    .slice(since < 0 ? -2 * view.seats.length : since, -1)
    .map((lines) => lines.filter(({ news }) => news))
    .filter((lines) => lines.length)
    .slice(-2);
  const latest = changes.at(-1) ?? [];
  const matters = (line, index) =>
    !index || line.news || (view.you !== null && line.data.to?.seat === view.you);
  const brief = latest.length > IN_BRIEF ? latest.filter(matters) : latest;
  const written = (lines) =>
    lines.map(
      (line) => html`<span key=${line.id} class=${classes(line.news && "news")}
        onClick=${() => line.place && onPoint(line.place)}><${Line} art=${art} seats=${view.seats} line=${line} />${" "}</span>`,
    );
  return html`<div class="ticker" aria-live="polite">
    ${[...news, brief].map((lines) => html`<p key=${lines[0]?.seq}>${written(lines)}</p>`)}
  </div>`;
}
