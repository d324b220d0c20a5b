// What a player needs now and then: settings, other seats on this device, giving up, the record.
import { html } from "../vendor/preact.js";
import { get, post } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useTask } from "../lib/hooks.js";
import { nameOf } from "../lib/words.js";
import { Field, Tick } from "../start/fields.js";
import { Avatar, Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { Share } from "./lobby.js";

export function Menu({ viewer, autoPass, onAutoPass, onReplay, onClose }) {
  const { view, feed, seat, held } = viewer;
  const task = useTask();
  const playing = view.status === "playing";
  const andClose = (work) => () =>
    task.run(async () => {
      await work();
      onClose();
    });
  const resign = async () =>
    confirm("Give up? The game ends for everybody.") &&
    feed.accept(await post(`games/${view.id}/resign`, undefined, feed.token));
  const save = async () =>
    download(
      `${view.variant}-${view.id}.json`,
      JSON.stringify(await get(`games/${view.id}/record`, feed.token)),
      "application/json",
    );

  return html`<div class="menu">
    ${held
      .filter((other) => other !== seat && playing)
      .map(
        (other) => html`<button onClick=${andClose(() => viewer.claim(other))}>
          <${Avatar} seat=${view.seats[other]} />I am ${nameOf(view.seats[other])}
        </button>`,
      )}
    ${
      viewer.secrets &&
      seat !== null &&
      html`<button onClick=${andClose(() => viewer.claim(null))}><${Icon} name="eye" />Hide my hand</button>`
    }
    <button onClick=${andClose(onReplay)}><${Icon} name="first" />Replay from the deal</button>
    ${!playing && html`<button onClick=${andClose(save)}><${Icon} name="download" />Save the record</button>`}
    ${
      playing &&
      seat !== null &&
      html`<button onClick=${andClose(resign)}>
      <${Icon} name="flag" />Resign</button>`
    }
    <${Trouble} error=${task.error} />
    <${Field} label="Pass for me" about="When there is no other move.">
      <${Tick} checked=${autoPass} onChange=${onAutoPass} /><//>
    <details><summary>Let others watch</summary><${Share} id=${view.id} /></details>
    <details>
      <summary>Keys</summary>
      <p>The arrows move, Enter chooses, R turns a piece and Escape cancels.</p>
      <p>With the board itself in focus, the arrows pan, + and − zoom, and 0 fits it.</p>
    </details>
    ${view.fixed_deal && html`<p class="note">This game's deal was fixed by whoever started it.</p>`}
  </div>`;
}
