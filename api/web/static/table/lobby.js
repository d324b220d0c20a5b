// A table that is waiting for its players: the invitation, the seats, and joining.
import { html, useRef, useState } from "../vendor/preact.js";
import { getOnce, post, remove } from "../lib/api.js";
import { useLoad, useTask } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { defaultName, nameOf, withNames } from "../lib/words.js";
import { Text } from "../start/fields.js";
import { Cover } from "../ui/art.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { TopBar, Trouble } from "../ui/notices.js";
import { RulesDialog } from "./rules.js";

const LOCAL_ONLY = "This link works only on this computer. For phones, run “turnout serve --share”.";

/** A link to this table that other devices can open: with an invitation to join, and without to watch. */
export function Share({ id, invitation }) {
  const { value: server } = useLoad(() => getOnce("server"), []);
  const [copied, setCopied] = useState(false);
  const field = useRef();
  if (!server) return null;
  const base = server.share_url ?? location.origin + location.pathname;
  const link = `${base}#/game/${id}${invitation ? `?${new URLSearchParams({ invitation })}` : ""}`;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(base).host);
  function copy() {
    field.current.select();
    // navigator.clipboard is missing on a page shared over plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return html`<div class="share">
    <img src="v1/qr?${new URLSearchParams({ text: link })}" alt="The link, as a QR code" />
    <div>
      <p>Point a camera at the code, or send the link.</p>
      <input ref=${field} type="text" readonly aria-label="Link" value=${link} />
      <button onClick=${copy}>
        <${Icon} name=${copied ? "check" : "copy"} />${copied ? "Copied" : "Copy link"}</button>
      ${isLocal && html`<small>${LOCAL_ONLY}</small>`}
    </div>
  </div>`;
}

export function Lobby({ art, view, table, invitation, onSeated }) {
  const seated = Object.keys(table.tokens).length > 0;
  const [name, setName] = useState(seated ? "" : (settings.get().name ?? ""));
  const [reading, setReading] = useState(false);
  const task = useTask();
  const path = `games/${view.id}`;
  const free = view.seats.find(({ taken }) => !taken);

  function join(event) {
    event.preventDefault();
    task.run(async () => {
      const joined = await post(`${path}/join`, {
        name: name.trim() || defaultName(free.seat),
        ...(invitation && { invitation }),
      });
      if (!seated) settings.update({ name: name.trim() });
      setName("");
      onSeated({ seats: [joined], invitation });
    });
  }

  const leave = (seat) =>
    task.run(async () => {
      const { [seat]: token, ...tokens } = table.tokens;
      if (token) onSeated({ tokens });
      await remove(`${path}/seats/${seat}`, table.host ?? token).catch((error) => {
        onSeated({ tokens: table.tokens });
        throw error;
      });
    });

  const joining = html`<form class="panel join" onSubmit=${join}>
    <h2>${seated ? "Another player on this device" : "Join the game"}</h2>
    <${Text} aria-label="Your name" placeholder="Your name" maxlength="40" value=${name} onChange=${setName} />
    <button class=${seated ? "" : "primary"} disabled=${task.busy}><${Icon} name="check" />Join</button>
  </form>`;
  const mayJoin = free && (invitation || view.public);

  return html`<${TopBar} title=${art.variant.title}>
      <button onClick=${() => setReading(true)}><${Icon} name="book" />Rules</button>
    <//>
    <main class="page setup">
      <section class="intro"><${Cover} art=${art} /><p>${withNames(art.variant.about)}</p></section>
      ${mayJoin && !seated && joining}
      <${Trouble} error=${task.error} />
      ${
        mayJoin &&
        (seated || table.host) &&
        html`<section class="panel">
          <h2>Invite your friends</h2><${Share} id=${view.id} invitation=${invitation} /></section>`
      }
      <section class="panel">
        <h2>The game starts when every seat is taken</h2>
        <ol class="seating">
          ${view.seats.map(
            (seat) => html`<li class=${seat.taken ? "" : "free"}>
              <${Avatar} seat=${seat} />
              <span class="note">${
                seat.taken
                  ? html`<b>
                ${nameOf(seat)}</b>`
                  : "Waiting…"
              }${seat.seat in table.tokens && " (here)"}</span>
              ${
                !seat.taken &&
                table.host &&
                html`<button onClick=${() => task.run(() => post(`${path}/bots`, { seat: seat.seat }, table.host))}>
                <${Icon} name="robot" />Seat a robot
              </button>`
              }
              ${
                seat.taken &&
                (table.host || seat.seat in table.tokens) &&
                html`<${IconButton} icon="close" label="Free the seat of ${nameOf(seat)}"
                  onClick=${() => leave(seat.seat)} />`
              }
            </li>`,
          )}
        </ol>
      </section>
      ${mayJoin && seated && joining}
    </main>
    ${reading && html`<${RulesDialog} variant=${art.variant} onClose=${() => setReading(false)} />`}`;
}
