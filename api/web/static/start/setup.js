// Setting up one game: seats, house rules, options and the clock.
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { get, getOnce } from "../lib/api.js";
import { useLoad, useTask, useTitle } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { duration, spoken, withNames } from "../lib/words.js";
import { RulesDialog } from "../table/rules.js";
import { Art, Cover } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { TopBar, Trouble, Waiting } from "../ui/notices.js";
import { rememberInTab, useTabState } from "../workshop/asking.js";
import { NOTHING_CHOSEN, useHouseRules } from "../workshop/choosing.js";
import { Field, KeyField, OptionInput, Select, Tick } from "./fields.js";
import { launch, usualSeats } from "./launch.js";
import { Seating } from "./seating.js";

const CLOCKS = [[0, "No clock"], ...[15, 30, 60, 300].map((seconds) => [seconds, duration(seconds)])];
const UNDO = [
  ["safe", "Until a secret is seen"],
  ["always", "Always"],
  ["never", "Never"],
];

function fitted(seats, { min, max }) {
  const missing = Array.from({ length: min - seats.length }, () => ({ who: "bot" }));
  return [...seats.slice(0, max), ...missing];
}

function Form({ base, shipped, server, withSet }) {
  // The form outlasts a reload and a visit to the workshop, and is forgotten once its game has started.
  const [form, setForm] = useTabState(`setup.${base.id}`, {
    seats: usualSeats(base.players, settings.get().name).map((seat) =>
      withSet && seat.who === "bot" ? { who: "friend" } : seat,
    ),
    chosen: NOTHING_CHOSEN,
    changed: {},
    table: { seconds: 0, undo: "safe", public: false },
  });
  const { chosen, changed, table } = form;
  const [setSeats, setChosen, setChanged, setTable] = ["seats", "chosen", "changed", "table"].map(
    (part) => (value) => setForm({ ...form, [part]: value }),
  );
  useEffect(() => {
    if (!withSet) return;
    setChosen({ ...chosen, sets: [withSet] });
    history.replaceState(null, "", `#/new/${base.id}`);
  }, []);
  const [reading, setReading] = useState(false);
  const houseRules = useHouseRules({ variant: base, shipped, server }, chosen, setChosen);
  const { variant, request } = houseRules;
  const seats = fitted(form.seats, variant.players);
  const inviting = seats.some(({ who }) => who === "friend");
  const options = Object.entries(variant.options);
  const [opened] = useState(server.key_required || Object.keys(changed).length > 0);
  const overriding = options.some(([name]) => houseRules.overridden(name, changed[name]));
  const optionsPanel = useRef();
  useEffect(() => void (overriding && (optionsPanel.current.open = true)), [overriding]);
  const starting = useTask();
  const setting = (name) => (value) => setTable({ ...table, [name]: value });

  function start(event) {
    event.preventDefault();
    if (!houseRules.ready || houseRules.holdsBack()) return;
    settings.update({ name: seats.find(({ who }) => who === "here")?.name });
    const given = Object.entries(changed).filter(([name]) => name in variant.options);
    starting.run(async () => {
      await launch(variant, seats, {
        house_rules: request.house_rules,
        options: { ...request.options, ...Object.fromEntries(given) },
        undo: table.undo,
        public: inviting && table.public,
        ...(table.seconds && { timer: { seconds: table.seconds, on_expiry: "pass" } }),
      });
      rememberInTab(`setup.${base.id}`, null);
    });
  }

  return html`<${TopBar} title=${base.title}>
      <button onClick=${() => setReading(true)}><${Icon} name="book" />Rules</button>
    <//>
    <form class="page setup" onSubmit=${start}>
      <section class="intro">
        <${Cover} art=${new Art(base, `variants/${base.id}`)} /><p>${withNames(base.about)}</p></section>
      <${Seating} seats=${seats} range=${variant.players} bots=${server.bots} onChange=${setSeats} />
      ${houseRules.panel}
      <details ref=${optionsPanel} class="panel" open=${opened || undefined}
        onInvalidCapture=${(event) => (event.currentTarget.open = true)}>
        <summary><h2>Options</h2></summary>
        ${options.map(
          ([name, option]) => html`<${Field} key=${name} label=${spoken(name)} about=${option.about}>
            <${OptionInput} option=${option} value=${changed[name] ?? option.value}
              onChange=${(value) => setChanged({ ...changed, [name]: value })} />
          <//>${houseRules.overridden(name, changed[name])}`,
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
        <${KeyField} server=${server} />
      </details>
      <footer>
        <${Trouble} error=${starting.error} />
        ${houseRules.obstacle}
        <button class="primary big" disabled=${starting.busy || !houseRules.ready}>
          <${Icon} name="play" />Start</button>
      </footer>
    </form>
    ${reading && html`<${RulesDialog} variant=${variant} onClose=${() => setReading(false)} />`}`;
}

export function Setup({ variantId, withSet }) {
  const { value, error } = useLoad(
    () =>
      Promise.all([get(`variants/${variantId}`), get(`house-rules?variant=${variantId}`), getOnce("server")]),
    [variantId],
  );
  useTitle(value?.[0].title);
  if (!value) return html`<${Waiting} error=${error} />`;
  const [base, { house_rules: shipped }, server] = value;
  return html`<${Form} base=${base} shipped=${shipped} server=${server} withSet=${withSet} />`;
}
