// A table that is waiting for its players: what will be played, who has come, and starting.
import { html, useState } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { useTask, useTitle } from "../lib/hooks.js";
import { forgetTable } from "../lib/storage.js";
import { counted, duration, spoken, withNames } from "../lib/words.js";
import { Cover } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { TopBar, Trouble } from "../ui/notices.js";
import { KeepRules } from "../workshop/keeping.js";
import { People } from "./people.js";
import { RulesDialog } from "./rules.js";

const EXPIRY = {
  pass: "the table passes or moves for you",
  random: "the table moves for you",
  resign: "you lose",
};
const UNDO = {
  safe: "A move can be taken back if all agree, until a secret is seen",
  always: "A move can be taken back if all agree, even after a secret is seen",
  never: "No move can be taken back",
};

/** How this table differs from any other of the same game. */
export function Terms({ variant, view: { id, clock, undo, fixed_deal } }) {
  const worded = (value) =>
    typeof value === "boolean" ? (value ? "yes" : "no") : spoken(value).toLowerCase();
  const terms = [
    [
      "clock",
      clock ? `${duration(clock.seconds)} for a turn, and then ${EXPIRY[clock.on_expiry]}` : "No clock",
    ],
    ["undo", UNDO[undo.policy]],
    ...variant.house_rules_in_force.map(({ title }) => ["home", `House rule: ${title}`]),
    ...Object.entries(variant.options)
      .filter(([, option]) => option.value !== option.default)
      .map(([name, { value }]) => ["tool", `${spoken(name)}: ${worded(value)}`]),
    ...(fixed_deal ? [["eye", "Whoever started this game fixed its deal"]] : []),
  ];
  return html`<ul class="terms">${terms.map(([icon, words]) => html`<li><${Icon} name=${icon} />${words}</li>`)}</ul>
    <${KeepRules} id=${id} variant=${variant} />`;
}

export async function closeTable(id, token) {
  if (!confirm("Close this table? The game is deleted for everybody.")) return;
  await server.player(id, token).close();
  forgetTable(id);
  location.hash = "#/";
}

export function Lobby({ art, viewer, table }) {
  const { view, feed } = viewer;
  const { variant } = art;
  const [reading, setReading] = useState(false);
  const task = useTask();
  useTitle(variant.title);
  const came = view.seats.filter(({ taken }) => taken).length;
  const starter = table.host ?? (view.seats.some(({ kept }) => kept) && Object.values(table.tokens)[0]);
  return html`<${TopBar} title=${variant.title}>
      <button onClick=${() => setReading(true)}><${Icon} name="book" />Rules</button>
    <//>
    <main class="page setup">
      ${!feed.online && html`<p class="toast" role="status">The connection is lost. Trying again…</p>`}
      <section class="intro"><${Cover} art=${art} /><p>${withNames(variant.about)}</p></section>
      <${Terms} variant=${variant} view=${view} />
      <${People} art=${art} viewer=${viewer} table=${table} title="The game starts when every seat is taken">
        <p class="buttons">
          ${
            starter &&
            came >= variant.players.min &&
            html`<button class="primary" onClick=${() => task.run(() => server.player(view.id, starter).start(null))}>
              <${Icon} name="play" />Start with ${counted(came, "player")}</button>`
          }
          ${
            table.host &&
            html`<button onClick=${() => task.run(() => closeTable(view.id, table.host))}>
              <${Icon} name="close" />Close the table</button>`
          }
        </p>
        <${Trouble} error=${task.error} seats=${view.seats} />
      <//>
    </main>
    ${reading && html`<${RulesDialog} variant=${variant} onClose=${() => setReading(false)} />`}`;
}
