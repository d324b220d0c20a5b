// The workshop: a house rule beside the rulebook that it changes.
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { get, getOnce, post } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useLoad, useTask, useTitle } from "../lib/hooks.js";
import { drafts, settings } from "../lib/storage.js";
import { KeyField, Select } from "../start/fields.js";
import { byHouseRules } from "../start/home.js";
import { launch, usualSeats } from "../start/launch.js";
import { Rules } from "../table/rules.js";
import { Art } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { Dialog, Failure, TopBar, Trouble, Waiting } from "../ui/notices.js";
import { Playtest } from "./chart.js";
import { Editor } from "./editor.js";
import { Recipes } from "./recipes.js";
import { bodyFor, Scenarios, useCheck, Verdict } from "./trials.js";
import { blankRule, idOf, withChange } from "./yaml.js";

const PLAYTEST_GAMES = 400;
const TABS = ["Rulebook", "In words", "Scenarios", "Playtest"];
const ABOUT_SCENARIOS = "Scenarios are examples written under your rule. Run them to see whether they hold.";
const ABOUT_PLAYTEST = "In a playtest, robots play many games at random, with your rule and without it.";
const CLOSED = "This server plays only its own house rules, so its workshop is closed.";

function Sources({ files }) {
  const [place, setPlace] = useState(0);
  return html`${
    files.length > 1 &&
    html`<${Select} aria-label="File" value=${place} onChange=${setPlace}
      choices=${files.map(({ kind, id }, index) => [index, `${id} (${kind})`])} />`
  }
    <${Editor} key=${place} text=${files[place].yaml} label="Rulebook" />`;
}

function InWords({ variant, text, sound }) {
  const { value, error } = useLoad(
    () => sound && post("rules/describe", bodyFor(variant, text)),
    [sound && text],
  );
  if (!sound)
    return html`<p>Once your rule has no problems, the rules appear here with its changes marked.</p>`;
  return value ? html`<${Rules} variant=${value} />` : html`<${Trouble} error=${error} />`;
}

/** The outcome of a run, which is kept while the rule is edited but says that it is old. */
function Outcome({ task, text, hint, children }) {
  if (task.busy) return html`<p class="waiting" role="status">Running…</p>`;
  if (!task.value) return task.error ? html`<${Trouble} error=${task.error} />` : html`<p>${hint}</p>`;
  return html`${
    task.value.text !== text &&
    html`<p
    class="note">The rule has changed since this run.</p>`
  }${children}`;
}

function Bench({ variant, files, shipped, server }) {
  const [art] = useState(() => new Art(variant, `variants/${variant.id}`));
  const [text, setText] = useState(drafts.get()[variant.id] ?? blankRule(variant));
  const [pristine, setPristine] = useState(blankRule(variant));
  const [tab, setTab] = useState(TABS[0]);
  const [adding, setAdding] = useState(false);
  const [jump, setJump] = useState(null);
  const [key, setKey] = useState(settings.get().apiKey);
  const verdict = useCheck(variant, text, key);
  const current = verdict.text === text;
  const sound = current && verdict.problems?.length === 0;
  const [scenarios, playtest, other] = [useTask(), useTask(), useTask()];

  // On a phone the outcome of a run is below the editor, out of sight.
  const outcomes = useRef();
  useEffect(() => {
    if (scenarios.busy || playtest.busy) outcomes.current.scrollIntoView({ block: "start" });
  }, [scenarios.busy || playtest.busy]);

  function edit(next) {
    setText(next);
    drafts.update({ [variant.id]: next });
  }

  const startFrom = (id) =>
    other.run(async () => {
      if (text !== pristine && !confirm("Replace what you have written?")) return;
      // The schema's address is relative to where the shipped file lies.
      const next = id
        ? (await get(`house-rules/${id}`)).yaml.replace(/^# yaml-language-server.*\n/, "")
        : blankRule(variant);
      setPristine(next);
      edit(next);
    });

  const trial = (name, task, path, extras) => () => {
    setTab(name);
    task.run(async () => ({ text, outcome: await post(path, { ...bodyFor(variant, text), ...extras }) }));
  };

  const play = () =>
    other.run(async () => {
      const body = bodyFor(variant, text);
      const merged = await post("rules/describe", body);
      await launch(merged, usualSeats(merged.players, settings.get().name), {
        house_rules: body.house_rules,
      });
    });

  const starts = [
    [null, "Start from…"],
    ["", "A blank rule"],
    ...shipped.map(({ id, title }) => [id, title]),
  ];
  return html`<main class="bench">
    <section class="pane" aria-label="Your house rule">
      <header>
        <h2>Your house rule</h2>
        <${Select} aria-label="Start from" value=${null} choices=${starts} key=${other.busy}
          onChange=${(id) => id !== null && startFrom(id)} />
        <button onClick=${() => setAdding(true)}><${Icon} name="plus" />Add a change</button>
      </header>
      <${KeyField} server=${server} onChange=${() => setKey(settings.get().apiKey)} />
      <${Editor} text=${text} onChange=${edit} problems=${current ? verdict.mine : undefined} jump=${jump}
        label="House rule" />
      <${Verdict} verdict=${verdict} current=${current} onJump=${setJump} />
      <${Trouble} error=${other.error} />
      <footer>
        <button disabled=${!sound || scenarios.busy}
          onClick=${trial("Scenarios", scenarios, "rules/scenarios")}>
          <${Icon} name="check" />Run scenarios
        </button>
        <button disabled=${!sound || playtest.busy}
          onClick=${trial("Playtest", playtest, "rules/playtest", { games: PLAYTEST_GAMES })}>
          <${Icon} name="chart" />Run playtest
        </button>
        <button onClick=${() => download(`${idOf(text)}.yaml`, text, "application/yaml")}>
          <${Icon} name="download" />Download</button>
        <button class="primary" disabled=${!sound || other.busy} onClick=${play}>
          <${Icon} name="play" />Play it</button>
        <a href="#/new/${variant.id}?draft" onClick=${() => edit(text)}>Play it with friends</a>
      </footer>
    </section>
    <section ref=${outcomes} class="pane" aria-label=${variant.title}>
      <header class="segments">
        ${TABS.map(
          (name) => html`<button aria-pressed=${name === tab} onClick=${() => setTab(name)}>
          ${name}</button>`,
        )}
      </header>
      ${
        tab === "Rulebook"
          ? html`<${Sources} files=${files} />`
          : html`<div class="sheet" tabindex="0">
            ${tab === "In words" && html`<${InWords} variant=${variant} text=${text} sound=${sound} />`}
            ${
              tab === "Scenarios" &&
              html`<${Outcome} task=${scenarios} text=${text} hint=${ABOUT_SCENARIOS}>
              <${Scenarios} outcome=${scenarios.value?.outcome} onJump=${setJump} />
            <//>`
            }
            ${
              tab === "Playtest" &&
              html`<${Outcome} task=${playtest} text=${text} hint=${ABOUT_PLAYTEST}>
              <${Playtest} reports=${playtest.value?.outcome} />
            <//>`
            }
          </div>`
      }
    </section>
    ${
      adding &&
      html`<${Dialog} title="Add a change" class="wide" onClose=${() => setAdding(false)}>
      <${Recipes} art=${art}
        onAdd=${(change, title) => (edit(withChange(text, change, title)), setAdding(false))} />
    <//>`
    }
  </main>`;
}

async function load(variantId) {
  const [{ variants }, server] = await Promise.all([get("variants"), getOnce("server")]);
  const id = variantId ?? byHouseRules(variants)[0].id;
  const paths = [`variants/${id}`, `variants/${id}/source`, `house-rules?variant=${id}`];
  const [variant, { files }, { house_rules: shipped }] = await Promise.all(paths.map((path) => get(path)));
  return { variants, server, variant, files, shipped };
}

export function Workshop({ variantId }) {
  useTitle("Workshop");
  const { value, error } = useLoad(() => load(variantId), [variantId]);
  if (!value) return html`<${Waiting} error=${error} />`;
  if (!value.server.posted_rules) return html`<${Failure} error=${{ message: CLOSED }} />`;
  return html`<div class="workshop">
    <${TopBar} title="Workshop">
      <${Select} aria-label="Game" value=${value.variant.id}
        choices=${value.variants.map(({ id, title }) => [id, title])}
        onChange=${(id) => (location.hash = `#/workshop/${id}`)} />
    <//>
    <${Bench} ...${value} />
  </div>`;
}
