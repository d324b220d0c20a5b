// Setting up one game: seats, house rules, options and the clock.
import { html, useRef, useState } from "../vendor/preact.js";
import { get, getOnce, post } from "../lib/api.js";
import { useLoad, useTask, useTitle } from "../lib/hooks.js";
import { drafts, settings } from "../lib/storage.js";
import { duration, spoken, withNames } from "../lib/words.js";
import { RulesDialog } from "../table/rules.js";
import { Art, Cover } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { TopBar, Trouble, Waiting } from "../ui/notices.js";
import { Field, KeyField, OptionInput, Select, Tick } from "./fields.js";
import { launch, usualSeats } from "./launch.js";
import { Seating } from "./seating.js";

const DRAFT = "(draft)";
const CLOCKS = [[0, "No clock"], ...[15, 30, 60, 300].map((seconds) => [seconds, duration(seconds)])];
const UNDO = [
  ["safe", "Until a secret is seen"],
  ["always", "Always"],
  ["never", "Never"],
];

/** Ticking a rule ticks those that it needs, and unticking one unticks those that need it. */
function toggled(ticked, offered, id, on) {
  const needs = (rule) => offered.find((entry) => entry.id === rule)?.requires ?? [];
  const withNeeds = (rule) => [...needs(rule).flatMap(withNeeds), rule];
  return on
    ? [...new Set([...ticked, ...withNeeds(id)])]
    : ticked.filter((rule) => !withNeeds(rule).includes(id));
}

/** The variant with the ticked house rules merged in, since they may add options or change the players. */
function useMerged(base, houseRules) {
  const last = useRef(base);
  const { value, error } = useLoad(async () => {
    if (!houseRules.length) return base;
    const body = { variant: base.id, house_rules: houseRules };
    const { ok, problems } = await post("rules/check", body);
    if (!ok) throw Object.assign(new Error("These house rules cannot be played as they are."), { problems });
    return post("rules/describe", body);
  }, [JSON.stringify(houseRules), settings.get().apiKey]);
  last.current = value ?? last.current;
  return { variant: last.current, error };
}

function fitted(seats, { min, max }) {
  const missing = Array.from({ length: min - seats.length }, () => ({ who: "bot" }));
  return [...seats.slice(0, max), ...missing];
}

function Form({ base, shipped, server, withDraft }) {
  const draft = server.posted_rules && drafts.get()[base.id];
  const offered = draft ? [...shipped, { id: DRAFT, title: "Your own rule, from the workshop" }] : shipped;
  const [ticked, setTicked] = useState(draft && withDraft ? [DRAFT] : []);
  const [wanted, setSeats] = useState(usualSeats(base.players, settings.get().name));
  const [changed, setChanged] = useState({});
  const [table, setTable] = useState({ seconds: 0, undo: "safe", public: false });
  const [reading, setReading] = useState(false);
  const houseRules = ticked.map((id) => (id === DRAFT ? { yaml: draft, name: "your rule" } : id));
  const { variant, error } = useMerged(base, houseRules);
  const seats = fitted(wanted, variant.players);
  const inviting = seats.some(({ who }) => who === "friend");
  const options = Object.entries(variant.options);
  const starting = useTask();
  const setting = (name) => (value) => setTable({ ...table, [name]: value });

  function start(event) {
    event.preventDefault();
    settings.update({ name: seats.find(({ who }) => who === "here")?.name });
    starting.run(() =>
      launch(variant, seats, {
        house_rules: houseRules,
        options: Object.fromEntries(Object.entries(changed).filter(([name]) => name in variant.options)),
        undo: table.undo,
        public: inviting && table.public,
        ...(table.seconds && { timer: { seconds: table.seconds, on_expiry: "pass" } }),
      }),
    );
  }

  return html`<${TopBar} title=${base.title}>
      <button onClick=${() => setReading(true)}><${Icon} name="book" />Rules</button>
    <//>
    <form class="page setup" onSubmit=${start}>
      <section class="intro">
        <${Cover} art=${new Art(base, `variants/${base.id}`)} /><p>${withNames(base.about)}</p></section>
      <${Seating} seats=${seats} range=${variant.players} bots=${server.bots} onChange=${setSeats} />
      <section class="panel">
        <header>
          <h2>House rules</h2>
          <a class="button" href="#/workshop/${base.id}"><${Icon} name="tool" />Make one</a>
        </header>
        ${offered.map(
          ({ id, title, about }) => html`<${Field} label=${title} about=${about}>
            <${Tick} name=${id} checked=${ticked.includes(id)}
              onChange=${(on) => setTicked(toggled(ticked, offered, id, on))} />
          <//>`,
        )}
        <${Trouble} error=${error} />
      </section>
      <details class="panel" open=${server.key_required || undefined}
        onInvalidCapture=${(event) => (event.currentTarget.open = true)}>
        <summary><h2>Options</h2></summary>
        ${options.map(
          ([name, option]) => html`<${Field} key=${name} label=${spoken(name)} about=${option.about}>
            <${OptionInput} option=${option} value=${changed[name] ?? option.value}
              onChange=${(value) => setChanged({ ...changed, [name]: value })} />
          <//>`,
        )}
        <${Field} label="Time for a turn" about="When it runs out, the table passes or moves for the player.">
          <${Select} value=${table.seconds} choices=${CLOCKS} onChange=${setting("seconds")} />
        <//>
        <${Field} label="Taking a move back" about="The other players are asked first.">
          <${Select} value=${table.undo} choices=${UNDO} onChange=${setting("undo")} />
        <//>
        ${
          inviting &&
          html`<${Field} label="Open table" about="Anyone on this server may join, without an invitation.">
          <${Tick} checked=${table.public} onChange=${setting("public")} />
        <//>`
        }
        <${KeyField} server=${server} onChange=${() => setTable({ ...table })} />
      </details>
      <footer>
        <${Trouble} error=${starting.error} />
        <button class="primary big" disabled=${starting.busy}><${Icon} name="play" />Start</button>
      </footer>
    </form>
    ${reading && html`<${RulesDialog} variant=${variant} onClose=${() => setReading(false)} />`}`;
}

export function Setup({ variantId, withDraft }) {
  const { value, error } = useLoad(
    () =>
      Promise.all([get(`variants/${variantId}`), get(`house-rules?variant=${variantId}`), getOnce("server")]),
    [variantId],
  );
  useTitle(value?.[0].title);
  if (!value) return html`<${Waiting} error=${error} />`;
  const [base, { house_rules: shipped }, server] = value;
  return html`<${Form} base=${base} shipped=${shipped} server=${server} withDraft=${withDraft} />`;
}
