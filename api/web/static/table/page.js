// The page of one game, whether it is waiting, under way or finished.
import { html, useEffect, useState } from "../vendor/preact.js";
import { get, patiently } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { forgetTable, rememberTable, tableOf } from "../lib/storage.js";
import { Art } from "../ui/art.js";
import { Failure, Waiting } from "../ui/notices.js";
import { Lobby } from "./lobby.js";
import { Table } from "./table.js";
import { useViewer } from "./viewer.js";

function Game({ id, art, invitation }) {
  const [table, setTable] = useState(tableOf(id));
  const viewer = useViewer(id, table.tokens, art.variant);
  const { view, feed, seat, held } = viewer;
  const remember = (facts) => setTable(rememberTable(id, { title: art.variant.title, ...facts }));

  const finished = view?.status === "finished";
  useEffect(
    () => void (view && (held.length || table.host) && remember({ finished })),
    [Boolean(view), finished],
  );
  // The host has freed this seat, so carry on as a spectator.
  const unseated = feed.error?.code === "bad_token" || (seat !== null && feed.view?.you === null);
  useEffect(() => {
    const { [seat]: _, ...tokens } = table.tokens;
    if (unseated) remember({ tokens });
  }, [unseated, seat]);

  if (feed.error && !unseated) return html`<${Failure} error=${feed.error} />`;
  if (!view) return html`<${Waiting} />`;
  if (view.status !== "waiting") return html`<${Table} art=${art} viewer=${viewer} table=${table} />`;
  return html`<${Lobby} art=${art} view=${view} table=${table} invitation=${invitation ?? table.invitation}
    onSeated=${remember} />`;
}

export function GamePage({ id, invitation }) {
  const { value: art, error } = useLoad(
    async () => new Art(await patiently(() => get(`games/${id}/rules`)), `games/${id}`),
    [id],
  );
  useEffect(() => void (error?.code === "unknown_game" && forgetTable(id)), [error]);
  return art
    ? html`<${Game} id=${id} art=${art} invitation=${invitation} />`
    : html`<${Waiting} error=${error} />`;
}
