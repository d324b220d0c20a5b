// Robots play the rules many times, at the size of table that is picked.
import { html, useState } from "../vendor/preact.js";
import { patiently, post } from "../lib/api.js";
import { useTask } from "../lib/hooks.js";
import { counted } from "../lib/words.js";
import { Select } from "../start/fields.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { Report } from "./chart.js";

const GAMES = 400;
const USUAL_PLAYERS = 3; // the fewest among whom a skip and a reverse differ

/** `request` is null while the rules cannot be played. */
export function Playtest({ request, players: { min, max } }) {
  const [wanted, setWanted] = useState(USUAL_PLAYERS);
  const players = Math.max(min, Math.min(max, wanted));
  const task = useTask();
  const body = { ...request, players, games: GAMES };
  const run = () =>
    task.run(async () => ({ body, reports: await patiently(() => post("rules/playtest", body)) }));
  const sizes = Array.from({ length: max - min + 1 }, (_, more) => [
    min + more,
    counted(min + more, "player"),
  ]);
  const old = task.value && JSON.stringify(task.value.body) !== JSON.stringify(body);
  return html`<div class="playtest">
    <p class="note">Robots play many games at random, with your rules and without them.</p>
    <p class="buttons">
      <${Select} aria-label="Players" value=${players} choices=${sizes} onChange=${setWanted} />
      <button disabled=${!request} aria-disabled=${task.busy} onClick=${() => task.busy || run()}>
        <${Icon} name="chart" />Run playtest</button>
    </p>
    <p class="note" role="status">
      ${task.busy && "The robots are playing…"}${old && "The rules or the players have changed since this run."}</p>
    <${Trouble} error=${task.error} />
    ${task.value && html`<${Report} reports=${task.value.reports} />`}
  </div>`;
}
