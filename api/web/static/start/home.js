// The first page: games under way, open tables, every game on offer, and finished games.
import { html, useRef } from "../vendor/preact.js";
import { get, getOnce } from "../lib/api.js";
import { useFirstFocus, useLoad, useTitle } from "../lib/hooks.js";
import { counted, playerRange, withNames } from "../lib/words.js";
import { Art, Cover } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { Waiting } from "../ui/notices.js";
import { OwnSets } from "../workshop/keeping.js";
import { GameList, useOwnGames } from "./own-games.js";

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

function OpenTables() {
  const { value } = useLoad(() => get("games?status=waiting&limit=50"), []);
  if (!value?.games.length) return null;
  return html`<h2>Join a table</h2>
    <ul class="tables">
      ${value.games.map(
        (game) => html`<li>
          <a href="#/game/${game.id}">
            <${Icon} name="person" />
            <span>${game.title}<small>
              ${[...game.names.filter(Boolean), counted(game.free_seats, "free seat")].join(", ")}</small></span>
          </a>
        </li>`,
      )}
    </ul>`;
}

function Front({ variants }) {
  const games = useOwnGames();
  const underWay = games.filter(({ finished }) => !finished);
  const picker = useRef();
  function jump() {
    picker.current.focus();
    picker.current.scrollIntoView();
  }
  return html`<header class="masthead">
      <img src="static/icon.svg" alt="" />
      <div><h1 ref=${useFirstFocus()} tabindex="-1">Turnout</h1>
        <p>Card and tile games, played by your rules.</p></div>
      <a class="button" href="#/workshop"><${Icon} name="tool" />Workshop</a>
    </header>
    <main class="page">
      ${underWay.length > 3 && html`<button class="jump" onClick=${jump}><${Icon} name="down" />A new game</button>`}
      <${GameList} title="Carry on" games=${underWay} />
      <${OpenTables} />
      <h2 ref=${picker} tabindex="-1">Pick a game</h2>
      <ul class="games">
        ${byHouseRules(variants).map(
          (summary) => html`<${GameCard} key=${summary.id}
          summary=${summary} />`,
        )}
      </ul>
      <${OwnSets} variants=${variants} />
      <${GameList} title="Finished games" games=${games.filter(({ finished }) => finished)} />
      <p class="aside"><a href="help">Help</a><a href="docs">API</a></p>
    </main>`;
}

export function Home() {
  useTitle("");
  const { value, error } = useLoad(() => get("variants"), []);
  return value ? html`<${Front} variants=${value.variants} />` : html`<${Waiting} error=${error} />`;
}
