// What a player needs now and then: settings, other seats on this device, giving up, the record.
import { html } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useTask } from "../lib/hooks.js";
import { settings, useStored } from "../lib/storage.js";
import { nameOf } from "../lib/words.js";
import { Field, Tick } from "../start/fields.js";
import { Avatar, Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { closeTable, Terms } from "./lobby.js";
import { Share } from "./share.js";

/** `open` takes the name of one of the table's other dialogs, or null. */
export function Menu({ art, viewer, table, hasScores, open, onReplay }) {
  const { view, player, feed, seat, held } = viewer;
  const { autoPass } = useStored(settings);
  const task = useTask();
  const playing = view.status === "playing";
  const token = Object.values(table.tokens)[0] ?? table.host;
  const item = (icon, words, work, next = null) =>
    html`<button onClick=${() => task.run(async () => open((await work?.(), next)))}>
      ${typeof icon === "string" ? html`<${Icon} name=${icon} />` : html`<${Avatar} seat=${icon} />`}${words}
    </button>`;

  async function resign() {
    const sides = art.variant.teams ?? view.seats.length;
    const left = new Set(view.seats.filter(({ conceded }) => !conceded).map(({ seat }) => seat % sides));
    const then = left.size > 2 ? "A robot plays your seat, and the others go on." : "That ends the game.";
    if (confirm(`Give up? ${then}`)) feed.accept(await player.resign());
  }
  async function save() {
    const record = await server.player(view.id, token).record();
    download(`${view.variant}-${view.id}.json`, JSON.stringify(record), "application/json");
  }

  return html`<div class="menu">
    ${held
      .filter((other) => other !== seat && playing)
      .map((other) =>
        item(view.seats[other], `I am ${nameOf(view.seats[other])}`, () => viewer.claim(other)),
      )}
    ${viewer.secrets && seat !== null && item("eye", "Hide my hand", () => viewer.claim(null))}
    ${hasScores && item("chart", "Score sheet", null, "scores")}
    ${item("person", "Players and seats", null, "people")}
    ${item("first", "Replay from the deal", onReplay)}
    ${!playing && (token || view.public) && item("download", "Save the record", save)}
    ${playing && seat !== null && !view.seats[seat]?.conceded && item("flag", "Resign", resign)}
    ${table.host && item("close", "Close the table", () => closeTable(view.id, table.host))}
    <${Trouble} error=${task.error} seats=${view.seats} />
    <${Field} label="Pass for me" about="When there is no other move.">
      <${Tick} checked=${autoPass} onChange=${(autoPass) => settings.update({ autoPass })} /><//>
    <details><summary>Let others watch</summary><${Share} id=${view.id} /></details>
    <details>
      <summary>Keys</summary>
      <p>The arrows move, Enter chooses, R turns a piece and Escape cancels.</p>
      <p>With the board itself in focus, the arrows pan, + and − zoom, and 0 fits it.</p>
    </details>
    <${Terms} variant=${art.variant} view=${view} />
  </div>`;
}
