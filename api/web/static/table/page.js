// The page of one game, whether it is waiting, under way or finished.
import { html, useEffect, useState } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { rememberTable, tableOf, tables, useStored } from "../lib/storage.js";
import { wordsOf } from "../lib/words.js";
import { Art } from "../ui/art.js";
import { Dialog, Failure, Waiting } from "../ui/notices.js";
import { Lobby } from "./lobby.js";
import { Table } from "./table.js";
import { useViewer } from "./viewer.js";

const ROLL_CALL = 45_000; // milliseconds: well within the time for which the server counts a player as present
const CHANGES_OF_HANDS = ["leave", "handover", "seats_closed"];

/**
 * Asks the server which seat each token is for. Seats are renumbered when a game starts short, and a token
 * stops when its seat changes hands. Asking also keeps every seat of a shared device present.
 */
async function callRoll(id, onLost) {
  const asked = Object.values(tableOf(id).tokens);
  const answers = await Promise.all(
    asked.map((token) =>
      server
        .player(id, token)
        .view()
        .catch((error) => error),
    ),
  );
  const before = tableOf(id).tokens;
  const tokens = {};
  for (const [seat, token] of Object.entries(before)) {
    const answer = answers[asked.indexOf(token)];
    if (answer?.code === "bad_token") onLost(answer);
    else tokens[answer?.you ?? seat] = token;
  }
  if (JSON.stringify(tokens) !== JSON.stringify(before)) rememberTable(id, { tokens });
}

function Game({ id, art, params, refused }) {
  useStored(tables);
  const stored = tableOf(id);
  const viewer = useViewer(id, stored.tokens, art.variant);
  const { view, events, feed, seat, held } = viewer;
  const [lost, setLost] = useState(refused);
  const [sitting, setSitting] = useState(null);
  const remember = (facts) => rememberTable(id, { title: art.variant.title, ...facts });

  const finished = view?.status === "finished";
  useEffect(
    () => void (view && (held.length || stored.host) && remember({ finished })),
    [Boolean(view), finished],
  );

  const unseated = feed.error?.code === "bad_token";
  const misplaced = Boolean(feed.view) && feed.view.you !== seat;
  const changed = events?.findLast(({ type }) => CHANGES_OF_HANDS.includes(type))?.seq;
  useEffect(() => {
    if (!unseated && !misplaced && held.length < 2) return;
    callRoll(id, setLost);
    const timer = !finished && setInterval(() => callRoll(id, setLost), ROLL_CALL);
    return () => clearInterval(timer);
  }, [unseated, misplaced, changed, held.length, finished]);

  const table = {
    ...stored,
    invitation: params.get("invitation") ?? stored.invitation,
    remember,
    /** The page stands still until the seat is stored: the game may start before the reply comes. */
    async join(request) {
      setSitting(viewer);
      try {
        remember({ seats: [await server.join(id, request)], invitation: request.invitation });
      } finally {
        setSitting(null);
      }
    },
  };

  if (feed.error && !unseated) return html`<${Failure} error=${feed.error} />`;
  if (!view) return html`<${Waiting} />`;
  const shown = sitting ?? viewer;
  return html`<${shown.view.status === "waiting" ? Lobby : Table} art=${art} viewer=${shown} table=${table}
      startInReplay=${params.has("replay")} />
    ${
      lost &&
      html`<${Dialog} title="Your seat" onClose=${() => setLost(null)}>
        <p role="alert">${wordsOf(lost, view.seats)}</p><p>You can still watch.</p><//>`
    }`;
}

/** Takes over the seat whose code is in the address. Gives the refusal, if there is one worth telling. */
async function takeOver(id, params, title) {
  if (!params.has("seat")) return null;
  try {
    rememberTable(id, { seats: [await server.reclaim(id, params.get("seat"))], title });
  } catch (error) {
    if (error.passing) throw error;
    if (!Object.keys(tableOf(id).tokens).length) return error;
  }
  history.replaceState(null, "", `#/game/${id}`);
  return null;
}

export function GamePage({ id, params }) {
  const { value, error } = useLoad(async () => {
    const art = new Art(await server.player(id).rules(), `games/${id}`);
    return { art, refused: await takeOver(id, params, art.variant.title) };
  }, [id]);
  return value
    ? html`<${Game} id=${id} params=${params} ...${value} />`
    : html`<${Waiting} error=${error} />`;
}
