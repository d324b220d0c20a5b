// Every game that this device has a seat at or is the host of, and how each one stands.
import { html, useEffect, useState } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { useTask } from "../lib/hooks.js";
import { forgetTable, tables, useStored } from "../lib/storage.js";
import { classes, counted, headline, listed, nameOf, waitingFor } from "../lib/words.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { playAgain } from "./launch.js";

const REFRESH = 10_000; // milliseconds
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Newest first: what is stored of each, with its `id`, and its `view` or `gone` once the server has said. */
export function useOwnGames() {
  const known = useStored(tables);
  const [news, setNews] = useState({});
  const games = Object.entries(known)
    .filter(([, table]) => table?.title)
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([id, table]) => ({ tokens: {}, ...table, id, ...news[id] }));

  useEffect(() => {
    let wanted = true;
    let timer;
    // One at a time, and with no token: a glance at this list is not sitting at the table.
    async function look(ids) {
      for (const id of ids) {
        if (!wanted) return;
        const found = await server.request("GET", `games/${id}`).then(
          (view) => ({
            view,
            finished: view.status === "finished",
            joinedNext: Boolean(known[view.rematch]),
          }),
          (error) => error.code === "unknown_game" && { gone: true, finished: true },
        );
        if (found) setNews((before) => ({ ...before, [id]: found }));
      }
      const lively = games.filter(({ finished }, place) => !finished || place < 10).map(({ id }) => id);
      timer = setTimeout(() => look(document.hidden ? [] : lively), REFRESH);
    }
    look(games.map(({ id }) => id));
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [Object.keys(known).join()]);
  return games;
}

function standing({ view, gone, tokens }) {
  if (!view) return gone ? "This table has been closed" : "";
  if (view.result) return headline(view);
  const free = view.seats.filter(({ taken }) => !taken).length;
  if (view.status === "waiting") return `Waiting for ${counted(free, "more player")}`;
  const here = view.to_move.filter((seat) => seat in tokens);
  if (!here.length) return waitingFor(view);
  return Object.keys(tokens).length > 1 ? `${nameOf(view.seats[here[0]])}'s turn` : "Your turn";
}

function Game({ game }) {
  const { id, title, at, view, tokens, host, joinedNext } = game;
  const task = useTask();
  const seated = Object.keys(tokens).length > 0;
  const offered = Boolean(view?.rematch) && !joinedNext && seated;
  const awaited = view?.status === "playing" && view.to_move.some((seat) => seat in tokens);
  const scored = (seat) => nameOf(seat) + (view.result ? ` (${view.result.scores[seat.seat]})` : "");
  const forget = () =>
    (game.gone || confirm(`Forget this game of ${title}? This device gives up its seats.`)) &&
    forgetTable(id);
  return html`<li class=${classes((awaited || offered) && "calling")}>
    <a href="#/game/${id}">
      <span>
        ${title}
        <em>${standing(game)}</em>
        <small>${view && listed(view.seats.filter(({ taken, name }) => taken || name).map(scored))}</small>
        <small>${WHEN.format(at)}</small>
      </span>
    </a>
    <${IconButton} icon="close" label="Forget this game" onClick=${forget} />
    ${
      view?.result &&
      html`<p class="buttons">
        <a class="button" href="#/game/${id}?replay"><${Icon} name="first" />Replay</a>
        ${
          (seated || host) &&
          !joinedNext &&
          html`<button class=${classes(offered && "primary")} onClick=${() => task.run(() => playAgain(view))}>
            <${Icon} name="play" />${offered ? "Join the rematch" : "Play again"}</button>`
        }
      </p>`
    }
    <${Trouble} error=${task.error} seats=${view?.seats} />
  </li>`;
}

export const GameList = ({ title, games }) =>
  games.length > 0 &&
  html`<h2>${title}</h2>
    <ul class="tables">${games.map((game) => html`<${Game} key=${game.id} game=${game} />`)}</ul>`;
