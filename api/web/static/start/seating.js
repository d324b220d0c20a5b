// Who sits in each seat of a new game.
import { html } from "../vendor/preact.js";
import { defaultName, spoken } from "../lib/words.js";
import { Avatar, Icon, IconButton } from "../ui/icons.js";
import { Select, Text } from "./fields.js";

const WHO = [
  ["here", "person", "Here"],
  ["friend", "phone", "Invite"],
  ["bot", "robot", "Robot"],
];
const BOT_WORDS = { random: "Easy robot", casual: "Medium robot", search: "Hard robot" };

/** A fair match for a family. */
export const USUAL_BOT = "casual";

export const BotSelect = ({ bots, value, onChange }) =>
  html`<${Select} aria-label="Kind of robot" value=${value} onChange=${onChange}
    choices=${bots.map((id) => [id, BOT_WORDS[id] ?? spoken(id)])} />`;

function Seat({ entry, seat, bots, onChange }) {
  const { who, name = "", bot = USUAL_BOT } = entry;
  const player = `Player ${seat + 1}`;
  return html`<li role="group" aria-label=${player}>
    <${Avatar} seat=${{ seat, name: who === "here" && name.trim(), bot: who === "bot" }} />
    ${
      who === "here" &&
      html`<${Text} aria-label="Name" maxlength="40" placeholder=${defaultName(seat)} value=${name}
      onChange=${(name) => onChange({ name })} />`
    }
    ${who === "friend" && html`<span class="note">Joins from another device</span>`}
    ${
      who === "bot" && html`<${BotSelect} bots=${bots} value=${bot} onChange=${(bot) => onChange({ bot })} />`
    }
    <span class="segments" data-repeats>
      ${WHO.map(
        ([id, icon, words]) =>
          html`<button type="button" aria-pressed=${who === id} onClick=${() => onChange({ who: id })}>
            <${Icon} name=${icon} />${words}
          </button>`,
      )}
    </span>
  </li>`;
}

export function Seating({ seats, range, bots, onChange }) {
  const change = (seat) => (changes) => onChange(seats.with(seat, { ...seats[seat], ...changes }));
  return html`<section class="panel">
    <header>
      <h2>Who is playing?</h2>
      ${
        range.min < range.max &&
        html`<span class="stepper" data-repeats>
        <${IconButton} icon="minus" label="Fewer players" disabled=${seats.length <= range.min}
          onClick=${() => onChange(seats.slice(0, -1))} />
        <output>${seats.length}</output>
        <${IconButton} icon="plus" label="More players" disabled=${seats.length >= range.max}
          onClick=${() => onChange([...seats, { who: "bot" }])} />
      </span>`
      }
    </header>
    <ol class="seating">
      ${seats.map(
        (entry, seat) => html`<${Seat} entry=${entry} seat=${seat} bots=${bots}
        onChange=${change(seat)} />`,
      )}
    </ol>
  </section>`;
}
