// Who won and why, and what to do next.
import { html } from "../vendor/preact.js";
import { post } from "../lib/api.js";
import { rememberTable, tableOf } from "../lib/storage.js";
import { listed, nameOf, spoken, withNames } from "../lib/words.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { Shown } from "./piles.js";

const REASONS = {
  resigned: "A player gave up.",
  timeout: "A player ran out of time.",
  stuck: "Nobody could move, so the game stopped.",
  rule_fault: "A rule failed, so the game could not go on.",
};

export function headline({ result: { winners }, seats }) {
  if (!winners.length) return "Nobody wins";
  if (winners.length === seats.length && seats.length > 1) return "Everybody wins!";
  return `${listed(winners.map((seat) => nameOf(seats[seat])))} ${winners.length > 1 ? "win" : "wins"}!`;
}

/** Takes the same seats in the next game, which the first to ask opens. */
export async function playAgain(view) {
  const { host, tokens, title } = tableOf(view.id);
  let next;
  for (const token of host && view.host_holds_seats
    ? [host]
    : [host, ...Object.values(tokens)].filter(Boolean)) {
    next = await post(`games/${view.id}/rematch`, undefined, token);
    const { seats, host_token, invitation } = next;
    rememberTable(next.id, {
      seats,
      title,
      ...(host_token && { host: host_token }),
      ...(invitation && { invitation }),
    });
  }
  location.hash = `#/game/${next?.id ?? view.rematch}`;
}

export function Result({ art, view, events, onClose }) {
  const { winners, scores, reason } = view.result;
  const ending = art.variant.rules.find(({ type, id }) => type === "ending" && id === reason);
  const why = ending?.text || ending?.ruling || REASONS[reason] || spoken(reason);
  // Without it, a win with the lower score looks like a mistake.
  const scoring = ending && art.variant.rules.find(({ type }) => type === "scoring")?.text;
  return html`<section class="result" aria-label="Result">
    ${
      winners.length > 0 &&
      html`<div class="confetti" aria-hidden="true">
      ${Array.from({ length: 14 }, () => html`<i />`)}</div>`
    }
    <header><h2>${headline(view)}</h2>
      <${IconButton} icon="close" label="See the table" onClick=${onClose} /></header>
    <table>
      <tbody>
        ${view.seats.map(
          (seat) => html`<tr class=${winners.includes(seat.seat) ? "won" : ""}>
            <th scope="row">
              <${Avatar} seat=${seat} />${nameOf(seat)}
              ${
                winners.includes(seat.seat) &&
                html`<span class="winner" role="img" aria-label="Winner">
                <${Icon} name="crown" /></span>`
              }
            </th>
            <td>${scores[seat.seat]}</td>
          </tr>`,
        )}
      </tbody>
    </table>
    ${scoring && html`<p>${withNames(scoring, view.seats)}</p>`}
    <${Shown} art=${art} events=${events} />
    <p>${withNames(why, view.seats)}</p>
  </section>`;
}
