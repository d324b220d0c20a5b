// Who has each seat, and every way that can change: joining, leaving, moving device, and the host's powers.
import { html, useState } from "../vendor/preact.js";
import { getOnce, server } from "../lib/api.js";
import { useFirstFocus, useLoad, useTask } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { defaultName, duration, nameOf, tidyName } from "../lib/words.js";
import { Text } from "../start/fields.js";
import { BotSelect, USUAL_BOT } from "../start/seating.js";
import { Avatar, Icon } from "../ui/icons.js";
import { Dialog, Trouble } from "../ui/notices.js";
import { PostedRules } from "./posted.js";
import { Carry, Share, useInvitation } from "./share.js";

export const freeSeats = (view) =>
  view.result ? [] : view.seats.filter(({ taken, kept }) => !taken && !kept);

export const presenceOf = (presence, { seat, bot, taken }) =>
  taken && !bot ? presence?.seats.find((entry) => entry.seat === seat) : undefined;

function Join({ view, table, invitation, another }) {
  const [name, setName] = useState(another ? "" : (settings.get().name ?? ""));
  const task = useTask();
  const field = useFirstFocus();
  function join(event) {
    event.preventDefault();
    const given = tidyName(name);
    task.run(async () => {
      await table.join({
        name: given || defaultName(freeSeats(view)[0].seat),
        invitation: invitation ?? undefined,
      });
      if (!another) settings.update({ name: given });
      setName("");
    });
  }
  return html`<form class="panel join" onSubmit=${join}>
    <h2>${another ? "Another player on this device" : "Join the game"}</h2>
    <input ref=${another ? undefined : field} type="text" aria-label="Your name" placeholder="Your name"
      maxlength="40" value=${name} onInput=${({ target }) => setName(target.value)} />
    <button class=${another ? "" : "primary"} disabled=${task.busy}><${Icon} name="check" />Join</button>
    <${Trouble} error=${task.error} seats=${view.seats} />
  </form>`;
}

/** For somebody who has the table's address and not its invitation. */
function Uninvited({ view }) {
  const [pasted, setPasted] = useState("");
  function read(text) {
    setPasted(text);
    const [, invitation] = text.match(/[?&]invitation=([\w-]+)/) ?? [];
    if (invitation) location.hash = `#/game/${view.id}?invitation=${invitation}`;
  }
  return html`<section class="panel join">
    <h2>You need an invitation to play</h2>
    <p>This address only lets you watch. Ask one of the players for the link or QR code under “Invite your friends”.</p>
    <${Text} aria-label="Invitation link" placeholder="Paste that link here" value=${pasted} onChange=${read} />
  </section>`;
}

function describe(seat, here, presence) {
  if (seat.kept) return "Kept for them, until they come";
  if (seat.conceded)
    return `${seat.conceded === "timeout" ? "Ran out of time" : "Resigned"}. A robot plays on`;
  if (seat.stands_in) return "A robot is standing in";
  if (here) return "On this device";
  return presence && (presence.connected ? "Connected" : presence.present ? "Here a moment ago" : "Away");
}

function SeatRow({ viewer, table, seat, bots, run, onCarry }) {
  const { view, feed } = viewer;
  const [bot, setBot] = useState(USUAL_BOT);
  const token = table.tokens[seat.seat];
  const presence = presenceOf(feed.presence, seat);
  const waiting = view.status === "waiting";
  // Until the host comes to a rematch, the players there may give a kept seat away.
  const hostToken = table.host ?? (seat.kept ? Object.values(table.tokens)[0] : undefined);
  const host = hostToken && !view.result && server.player(view.id, hostToken);
  const removable = waiting ? seat.taken || seat.kept : seat.stands_in || presence?.present === false;
  const name = nameOf(seat);

  async function leave(successor) {
    if (
      !waiting &&
      !confirm(`Leave this game? ${successor ? "A robot" : "Somebody else"} takes over your seat.`)
    )
      return;
    // Forgotten first, or this device would be told that it had lost the seat.
    const { [seat.seat]: _, ...tokens } = table.tokens;
    table.remember({ tokens });
    await server
      .player(view.id, token)
      .leave(seat.seat, { bot: successor })
      .catch((error) => {
        table.remember({ seats: [{ seat: seat.seat, token }] });
        throw error;
      });
  }

  const button = (icon, words, work, label) =>
    html`<button aria-label=${label} onClick=${() => run(work)}><${Icon} name=${icon} />${words}</button>`;
  const playing = token && !view.result && !seat.conceded;
  return html`<li class=${seat.taken ? "" : "free"} role="group" aria-label="Seat of ${name}">
    <${Avatar} seat=${seat} />
    <span class="note">
      ${seat.taken || seat.kept ? html`<b>${name}</b>` : "Waiting…"}
      <small>${describe(seat, Boolean(token), presence)}</small>
    </span>
    <span class="buttons">
      ${playing && button("phone", "Move to another device", () => onCarry(token))}
      ${playing && button("leave", "Leave", () => leave())}
      ${playing && !waiting && button("robot", "Leave it to a robot", () => leave(bot))}
      ${host && !token && removable && button("close", "Free the seat", () => host.freeSeat(seat.seat), `Free the seat of ${name}`)}
      ${
        host &&
        !seat.taken &&
        !seat.kept &&
        html`<${BotSelect} bots=${bots} value=${bot} onChange=${setBot} />
          ${button("robot", "Seat a robot", () => host.seatBot(seat.seat, bot))}`
      }
    </span>
  </li>`;
}

/** `children` go under the list of seats. */
export function People({ art, viewer, table, title, children }) {
  const { view, held, feed } = viewer;
  const { value: about } = useLoad(() => getOnce("server"), []);
  const invitation = useInvitation(viewer, table);
  const [carried, setCarried] = useState(null);
  const task = useTask();
  const room = freeSeats(view).length > 0;
  const inside = held.length > 0 || Boolean(table.host);
  const mayJoin = room && Boolean(invitation || view.public);
  const joining = html`<${Join} view=${view} table=${table} invitation=${invitation} another=${held.length > 0} />`;
  const grace = table.host && view.status === "playing" && feed.presence?.grace_seconds;
  const posted = view.posted_rules && html`<${PostedRules} variant=${art.variant} />`;
  return html`${!table.host && posted}
    ${mayJoin && !held.length && joining}
    ${room && !mayJoin && !inside && html`<${Uninvited} view=${view} />`}
    ${
      mayJoin &&
      inside &&
      html`<section class="panel">
        <h2>Invite your friends</h2><${Share} id=${view.id} query=${invitation && { invitation }} /></section>`
    }
    <section class="panel">
      ${title && html`<h2>${title}</h2>`}
      <ol class="seating">
        ${
          about &&
          view.seats.map(
            (seat) => html`<${SeatRow} key=${seat.seat} viewer=${viewer} table=${table} seat=${seat}
              bots=${about.bots} run=${task.run} onCarry=${setCarried} />`,
          )
        }
      </ol>
      <${Trouble} error=${task.error} seats=${view.seats} />
      ${grace && html`<small>You can free the seat of a player who has been away for ${duration(grace)}.</small>`}
      ${children}
    </section>
    ${table.host && posted}
    ${mayJoin && held.length > 0 && joining}
    ${
      Object.values(table.tokens).includes(carried) &&
      html`<${Dialog} title="Move to another device" onClose=${() => setCarried(null)}>
        <${Carry} id=${view.id} token=${carried} /><//>`
    }`;
}
