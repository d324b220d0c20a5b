// A playtest, before and after the house rules. "Before" is hatched, so colour is not the only sign.
import { html } from "../vendor/preact.js";
import { counted, defaultName, spoken, withNames } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Remark } from "./wording.js";

const percent = (share) => `${Math.round(share * 100)}%`;
const SIDES = ["before", "after"];

/** Each row is [label, (report) => {value, low, high} or undefined]. */
function Bars({ title, reports, rows, format }) {
  const figures = rows.map(([label, read]) => [
    label,
    SIDES.map((side) => reports[side] && read(reports[side])),
  ]);
  const most = Math.max(
    1e-9,
    ...figures.flatMap(([, pair]) => pair.map((figure) => figure?.high ?? figure?.value ?? 0)),
  );
  const length = (value) => `${(100 * Math.max(value, 0)) / most}%`;
  const bar = (figure, side) => html`<div class="bar-line">
    <span class="track">
      <span class="bar ${SIDES[side]}" style=${{ width: length(figure.value) }} />
      ${
        figure.high > figure.low &&
        html`<span class="whisker"
          style=${{ left: length(figure.low), width: length(figure.high - Math.max(figure.low, 0)) }} />`
      }
    </span>
    <span class="figure"><span class="unseen">${SIDES[side]} </span>${format(figure.value)}</span>
  </div>`;
  return html`<table class="chart">
    <caption>${title}</caption>
    <tbody>
      ${figures.map(
        ([label, pair]) => html`<tr><th scope="row">
        ${label}</th><td>${pair.map((figure, side) => figure && bar(figure, side))}</td></tr>`,
      )}
    </tbody>
  </table>`;
}

/** A seat's row is its outright wins, so that a tie is not counted once for each seat. */
function outcomes({ before, after }) {
  const figure = (found) => found && { ...found, value: found.share };
  const others = [
    ["Tied or shared", ({ tied }) => figure(tied)],
    ["Nobody", ({ no_winner, games }) => ({ value: no_winner / Math.max(1, games) })],
  ];
  return [
    ...after.seats.map(({ seat }) => [defaultName(seat), ({ seats }) => figure(seats[seat]?.outright)]),
    ...others.filter(([, read]) => [before, after].some((report) => report && read(report).value)),
  ];
}

export function Report({ reports }) {
  const { before, after, differences, never_applied } = reports;
  const endings = [
    ...new Set([after, before].flatMap((report) => report?.endings.map(({ id }) => id) ?? [])),
  ];
  const share = (id) => (report) => ({
    value: report.endings.find((ending) => ending.id === id)?.share ?? 0,
  });
  const played = counted(after.players, "player");
  return html`<div class="report">
    ${after.trouble.map(
      ({ games, message, seed }) => html`<p class="trouble">
        <${Icon} name="stop" /><span>In ${counted(games, "game")}: ${message} Seed ${seed} shows it.</span>
      </p>`,
    )}
    ${after.games === 0 && html`<p class="trouble">No game finished in the time allowed.</p>`}
    ${never_applied.map(
      ({ text }) => html`<${Remark} sort="doubt">“${text}” never applied with ${played}.<//>`,
    )}
    <ul class="findings">
      ${differences.map((sentence) => html`<li>${withNames(sentence)}</li>`)}
      ${before && !differences.length && html`<li>No difference is too large to be luck.</li>`}
    </ul>
    <p class="legend">
      ${before && html`<span><span class="bar before" />Before: ${counted(before.games, "game")}</span>`}
      <span><span class="bar after" />After: ${counted(after.games, "game")}</span>
      <span><span class="whisker" />95% interval</span>
    </p>
    <${Bars} title="Who wins" reports=${reports} format=${percent} rows=${outcomes(reports)} />
    <${Bars} title="How long a game takes" reports=${reports} format=${(moves) => moves.toFixed(0)}
      rows=${[["Moves", ({ length }) => ({ value: length.mean, low: length.low, high: length.high })]]} />
    <${Bars} title="How it ends" reports=${reports} format=${percent}
      rows=${endings.map((id) => [spoken(id), share(id)])} />
  </div>`;
}
