// The first page: games under way, open tables, and every game on offer.
import { html, useState } from "../vendor/preact.js";
import { get, getOnce } from "../lib/api.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { forgetTable, tables } from "../lib/storage.js";
import { counted, playerRange, withNames } from "../lib/words.js";
import { Art, Cover } from "../ui/art.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Waiting } from "../ui/notices.js";

/** The games that people have written most house rules for come first. */
export const byHouseRules = (variants) =>
  variants.toSorted((a, b) => b.house_rules.length - a.house_rules.length);

function GameCard({ summary }) {
  const path = `variants/${summary.id}`;
  const { value: art } = useLoad(async () => new Art(await getOnce(path), path), [path]);
  return html`<li>
    <a class="game-card" href="#/new/${summary.id}">
      ${art ? html`<${Cover} art=${art} />` : html`<span class="cover" />`}
      <h3>${summary.title}</h3>
      <p class="players"><${Icon} name="person" />${playerRange(summary.players)}</p>
      <p class="about">${withNames(summary.about)}</p>
    </a>
  </li>`;
}

function UnderWay() {
  const [known, setKnown] = useState(tables.get());
  const games = Object.entries(known)
    .filter(([, table]) => table?.title && !table.finished)
    .sort(([, a], [, b]) => b.at - a.at)
    .slice(0, 6);
  if (!games.length) return null;
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return html`<h2>Carry on</h2>
    <ul class="tables">
      ${games.map(
        ([id, { title, at }]) => html`<li key=${id}>
          <a href="#/game/${id}">
            <${Icon} name="play" /><span>${title}<small>${when.format(at)}</small></span></a>
          <${IconButton} icon="close" label="Forget this game" onClick=${() =>
            confirm(`Forget this game of ${title}? This device gives up its seats.`) &&
            setKnown(forgetTable(id))} />
        </li>`,
      )}
    </ul>`;
}

function OpenTables() {
  const { value } = useLoad(() => get("games?status=waiting&limit=6"), []);
  if (!value?.games.length) return null;
  return html`<h2>Join a table</h2>
    <ul class="tables">
      ${value.games.map(
        (game) => html`<li>
          <a href="#/game/${game.id}">
            <${Icon} name="person" />
            <span>${game.title}<small>${counted(game.free_seats, "free seat")}</small></span>
          </a>
        </li>`,
      )}
    </ul>`;
}

export function Home() {
  useTitle("");
  const { value, error } = useLoad(() => get("variants"), []);
  if (!value) return html`<${Waiting} error=${error} />`;
  return html`<header class="masthead">
      <img src="static/icon.svg" alt="" />
      <div><h1>Turnout</h1><p>Card and tile games, played by your rules.</p></div>
      <a class="button" href="#/workshop"><${Icon} name="tool" />Workshop</a>
    </header>
    <main class="page">
      <${UnderWay} />
      <${OpenTables} />
      <h2>Pick a game</h2>
      <ul class="games">
        ${byHouseRules(value.variants).map(
          (summary) => html`<${GameCard} key=${summary.id}
          summary=${summary} />`,
        )}
      </ul>
    </main>`;
}
