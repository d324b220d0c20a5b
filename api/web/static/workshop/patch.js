// One rule in YAML, beside the rulebook that it changes.
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { get, patiently, post } from "../lib/api.js";
import { useTask } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { KeyField, Select } from "../start/fields.js";
import { launch, usualSeats } from "../start/launch.js";
import { Rules } from "../table/rules.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { useAnswer } from "./asking.js";
import { Editor } from "./editor.js";
import { blankPatch, copyOf, patchFile } from "./files.js";
import { Playtest } from "./playtest.js";
import { addRule, changeRule } from "./sets.js";
import { save } from "./sharing.js";

const SOURCE = "your rule";
const TYPING_PAUSE = 350; // milliseconds
const TABS = ["Rulebook", "In words", "Scenarios", "Playtest"];

function Sources({ variant }) {
  const { value, error } = useAnswer((path) => get(path), `variants/${variant.id}/source`);
  const [place, setPlace] = useState(0);
  if (!value) return html`<${Trouble} error=${error} />`;
  const { files } = value;
  return html`${
    files.length > 1 &&
    html`<${Select} aria-label="File" value=${place} onChange=${setPlace}
      choices=${files.map(({ kind, id }, index) => [index, `${id} (${kind})`])} />`
  }
    <${Editor} key=${place} text=${files[place].yaml} label="Rulebook" />`;
}

const Problems = ({ problems, onJump }) =>
  html`<ul class="problems">
    ${problems.map(
      (problem) => html`<li>
        ${
          problem.source === SOURCE
            ? html`<button onClick=${() => onJump({ ...problem })}>Line ${problem.line}</button>`
            : html`<b>${problem.source}:${problem.line}</b>`
        }
        <span>${problem.message}</span>
      </li>`,
    )}
  </ul>`;

function Verdict({ verdict: { value, error, current, offline }, onJump }) {
  return html`<div class="verdict" role="status" aria-busy=${!current}>
    <${Trouble} error=${error} />
    ${offline && html`<p>The connection is lost. Your rule is kept, and is checked when it is back.</p>`}
    ${value?.merged && html`<p class="fine"><${Icon} name="check" />No problems</p>`}
    ${value?.problems.length > 0 && html`<${Problems} problems=${value.problems} onJump=${onJump} />`}
    ${!value && !error && html`<p>Checking…</p>`}
  </div>`;
}

function Scenarios({ task, text, onJump }) {
  if (task.busy) return html`<p class="waiting" role="status">Running…</p>`;
  if (task.error) return html`<${Trouble} error=${task.error} />`;
  if (!task.value)
    return html`<p>Scenarios are examples written under your rule. Run them to see whether they hold.</p>`;
  const { scenarios } = task.value;
  if (!scenarios.length)
    return html`<p>This rule has no scenarios yet. Start from a shipped rule to see some.</p>`;
  return html`${task.value.text !== text && html`<p class="note">The rule has changed since this run.</p>`}
    <p role="status">
      <b>${scenarios.filter(({ ok }) => ok).length} of ${counted(scenarios.length, "scenario")} passed.</b></p>
    <ul class="scenarios">
      ${scenarios.map(
        ({ name, ok, problems }) => html`<li>
          <p class=${ok ? "fine" : "failed"}><${Icon} name=${ok ? "check" : "close"} />
            <span class="unseen">${ok ? "Passed: " : "Failed: "}</span>${name}</p>
          <${Problems} problems=${problems} onJump=${onJump} />
        </li>`,
      )}
    </ul>`;
}

async function checked(request) {
  const { ok, problems } = await post("rules/check", request);
  const mine = problems.filter(({ source }) => source === SOURCE);
  return { problems, mine, merged: ok && (await post("rules/describe", request)) };
}

/** The rule `id` of `set`, which is stored from the first change to it. */
export function Patch({ game, set, id }) {
  const { variant, shipped, server } = game;
  const stored = set.rules.find((rule) => rule.id === id);
  const [pristine, setPristine] = useState(() => blankPatch(variant));
  const last = useRef(pristine); // it stays on the page if another tab deletes it
  const text = (last.current = stored?.yaml ?? last.current);
  const edit = (yaml) => (stored ? changeRule(set, stored, { yaml }) : addRule(set, { yaml }, id));

  const [tab, setTab] = useState(TABS[0]);
  const [jump, setJump] = useState(null);
  const request = { variant: variant.id, house_rules: [{ yaml: text, name: SOURCE }] };
  const verdict = useAnswer(checked, request, TYPING_PAUSE);
  const merged = verdict.current && verdict.value?.merged;
  const [scenarios, other] = [useTask(), useTask()];

  // On a phone the outcome of a run is below the editor, out of sight.
  const outcomes = useRef();
  useEffect(
    () => void (scenarios.busy && outcomes.current.scrollIntoView({ block: "start" })),
    [scenarios.busy],
  );

  const startFrom = (from) =>
    other.run(async () => {
      if (text !== pristine && !confirm("Replace what you have written?")) return;
      const next = from ? copyOf(await get(`house-rules/${from}`)) : blankPatch(variant);
      setPristine(next);
      edit(next);
    });
  function runScenarios() {
    setTab("Scenarios");
    scenarios.run(async () => ({ text, ...(await patiently(() => post("rules/scenarios", request))) }));
  }
  const play = () =>
    other.run(() => launch(merged, usualSeats(merged.players, settings.get().name), request));

  const starts = [
    [null, "Start from…"],
    ["", "A blank rule"],
    ...shipped.map(({ id, title }) => [id, title]),
  ];
  return html`<main class="bench">
    <section class="pane" aria-label="Your house rule">
      <header>
        <a class="button" href="#/workshop/${variant.id}?set=${set.id}"><${Icon} name="back" />${set.name}</a>
        <a href="help/house-rules" target="_blank">How to write one</a>
        <${Select} aria-label="Start from" value=${null} choices=${starts} key=${other.busy}
          onChange=${(from) => from !== null && startFrom(from)} />
      </header>
      <${KeyField} server=${server} />
      <${Editor} text=${text} onChange=${edit} problems=${verdict.current ? verdict.value?.mine : undefined}
        jump=${jump} label="House rule" />
      <${Verdict} verdict=${verdict} onJump=${setJump} />
      <${Trouble} error=${other.error} />
      <footer>
        <button disabled=${!merged || scenarios.busy} onClick=${runScenarios}>
          <${Icon} name="check" />Run scenarios</button>
        <button onClick=${() => save(patchFile(text, shipped))}><${Icon} name="download" />Download</button>
        <button class="primary" disabled=${!merged || other.busy} onClick=${play}>
          <${Icon} name="play" />Play it</button>
      </footer>
    </section>
    <section ref=${outcomes} class="pane" aria-label=${variant.title}>
      <header class="segments">
        ${TABS.map((name) => html`<button aria-pressed=${name === tab} onClick=${() => setTab(name)}>${name}</button>`)}
      </header>
      ${tab === "Rulebook" && html`<${Sources} variant=${variant} />`}
      <div class="leaf" tabindex="0" hidden=${tab === "Rulebook"}>
        ${
          tab === "In words" &&
          (merged
            ? html`<${Rules} variant=${merged} />`
            : html`<p>Once your rule has no problems, the rules appear here with its changes marked.</p>`)
        }
        ${tab === "Scenarios" && html`<${Scenarios} task=${scenarios} text=${text} onJump=${setJump} />`}
        <div hidden=${tab !== "Playtest"}>
          <${Playtest} request=${merged ? request : null} players=${(verdict.value?.merged || variant).players} />
        </div>
      </div>
    </section>
  </main>`;
}
