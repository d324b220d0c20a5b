// How a deal or the game came out: who won and why, and the score sheet.
import { html } from "../vendor/preact.js";
import { classes, counted, headline, nameOf, withNames } from "../lib/words.js";
import { Picture } from "../ui/art.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { isDeal, lastSwept, shownIn } from "./happenings.js";
import { Swept } from "./piles.js";
import { Sentence } from "./sentence.js";

const Crown = () => html`<span class="winner" role="img" aria-label="Winner"><${Icon} name="crown" /></span>`;

const aimOf = ({ kind, target }) =>
  ({
    best_of: `Best of ${target}`,
    won: `First to win ${target}`,
    to: `Playing to ${target}`,
    deals: `Over ${counted(target, "deal")}`,
  })[kind];

export function ScoreSheet({ seats, sheet: { deals, totals, match } }) {
  return html`<div class="score-sheet"><table aria-label="Score sheet">
    ${match && html`<caption>${aimOf(match)}</caption>`}
    <thead><tr>
      <th scope="col">Deal</th>
      ${seats.map((seat) => html`<th scope="col"><${Avatar} seat=${seat} /><span>${nameOf(seat)}</span></th>`)}
    </tr></thead>
    <tbody>
      ${deals.map(
        ({ scores, winners }, place) => html`<tr>
          <th scope="row">${place + 1}</th>
          ${seats.map(({ seat }) => html`<td>${scores?.[seat] ?? "…"}${winners?.includes(seat) && html`<${Crown} />`}</td>`)}
        </tr>`,
      )}
    </tbody>
    <tfoot><tr>
      <th scope="row">${["best_of", "won"].includes(match?.kind) ? "Won" : "Total"}</th>${totals.map((total) => html`<td>${total}</td>`)}
    </tr></tfoot>
  </table></div>`;
}

/** Each player's score, beside any pieces of theirs that were shown to decide it. */
function Standings({ art, seats, scores, winners = [], shown }) {
  const pictures = (whose) =>
    shown
      .filter(whose)
      .flatMap(({ kinds }) => kinds.map((kind) => html`<${Picture} art=${art} kind=${kind} />`));
  const nobodys = pictures(({ seat }) => !seats[seat]);
  return html`<table class="standings"><tbody>
      ${seats.map(
        (seat) => html`<tr class=${classes(winners.includes(seat.seat) && "won")}>
          <th scope="row"><${Avatar} seat=${seat} />${nameOf(seat)}${winners.includes(seat.seat) && html`<${Crown} />`}</th>
          <td><span class="shown">${pictures((entry) => entry.seat === seat.seat)}</span></td>
          <td>${scores?.[seat.seat]}</td>
        </tr>`,
      )}
    </tbody></table>
    ${nobodys.length > 0 && html`<p class="shown">${nobodys}</p>`}`;
}

/** The last trick, which the next deal or the result would otherwise hide at once. */
const LastTricks = ({ art, view, events, ending, places }) =>
  places
    .filter(({ seat, layout }) => seat === null && layout === "row")
    .map((place) => lastSwept(events, place, ending))
    .filter((swept) => swept?.taker != null)
    .map((swept) => html`<${Swept} art=${art} view=${view} swept=${swept} />`);

const Said = ({ art, view, events }) =>
  html`<p>${events.map((event) => html`<${Sentence} art=${art} seats=${view.seats} said=${event} />${" "}`)}</p>`;

/** Between one deal and the next. */
export function DealSummary({ art, view, events, places, sheet }) {
  const { seq, scores, winners } = sheet.deals.at(-1);
  const change = events.filter((event) => event.seq === seq);
  const shuffled = change.findIndex(({ type }) => type === "shuffle" || type === "deal_start");
  const ending = change.slice(
    0,
    change.findLastIndex((event, index) => index <= shuffled && isDeal(event)),
  );
  const shown = shownIn(ending);
  const said = ending.filter(({ type, data }) => !data.told && ["say", "deal_end"].includes(type));
  return html`<section class="outcome summary" aria-label="Summary of the deal">
    <header><h2>Deal ${sheet.deals.length} is over</h2></header>
    <${LastTricks} art=${art} view=${view} events=${events} ending=${ending} places=${places} />
    ${shown.length > 0 && html`<${Standings} art=${art} seats=${view.seats} scores=${scores} winners=${winners} shown=${shown} />`}
    <${ScoreSheet} seats=${view.seats} sheet=${sheet} />
    <${Said} art=${art} view=${view} events=${said} />
  </section>`;
}

export function Result({ art, view, events, places, sheet, onClose }) {
  const { winners, reason } = view.result;
  const end = events.findLast(({ type }) => type === "end");
  const ending = events.filter(({ seq }) => seq === end?.seq);
  const rule = art.variant.rules.find(({ type, id }) => type === "ending" && id === reason);
  // Without it, a win with the lower score looks like a mistake.
  const scoring = rule && art.variant.rules.find(({ type }) => type === "scoring")?.text;
  return html`<section class="outcome result" aria-label="Result">
    ${winners.length > 0 && html`<div class="confetti" aria-hidden="true">${Array.from({ length: 14 }, () => html`<i />`)}</div>`}
    <header><h2>${headline(view)}</h2>
      <${IconButton} icon="close" label="See the table" onClick=${onClose} /></header>
    <${Standings} art=${art} seats=${view.seats} ...${view.result} shown=${shownIn(ending)} />
    <${Said} art=${art} view=${view} events=${end ? [end] : []} />
    <${LastTricks} art=${art} view=${view} events=${events} ending=${ending} places=${places} />
    ${sheet && html`<${ScoreSheet} seats=${view.seats} sheet=${sheet} />`}
    ${rule && html`<p>${withNames(rule.text || rule.ruling)} ${withNames(scoring)}</p>`}
  </section>`;
}
