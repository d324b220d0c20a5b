// A rule at work: a position from real play, and what happens there with the rule and without it.
import { html } from "../vendor/preact.js";
import { post } from "../lib/api.js";
import { useTask } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { counted, defaultName, listed, spoken, withNames } from "../lib/words.js";
import { launch } from "../start/launch.js";
import { Sentence } from "../table/sentence.js";
import { Art, Picture } from "../ui/art.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { useAnswer } from "./asking.js";
import { cites } from "./review.js";
import { Remark } from "./wording.js";

const MOST_PICTURES = 100;
const MOST_EVENTS = 4;

const examplesOf = ({ game, rule, review }) =>
  review.examples.all.filter((example) => cites(example, rule, game.shipped));

/** The variant's own pictures, but for pieces that the house rules add or alter. */
function useArt({ variant }, { merged, request }) {
  const before = new Map(
    variant.deck.map(({ kind, name, attributes }) => [kind, JSON.stringify([name, attributes])]),
  );
  const altered = merged.deck
    .filter(({ kind, name, attributes }) => before.get(kind) !== JSON.stringify([name, attributes]))
    .map(({ kind }) => kind);
  const wanted = altered.length > 0 && request && { ...request, kinds: altered.slice(0, MOST_PICTURES) };
  const { pictures: drawn = {} } = useAnswer((body) => post("rules/pictures", body), wanted).value ?? {};
  const art = new Art(merged, `variants/${variant.id}`);
  const usual = art.piece.bind(art);
  art.piece = (kind) =>
    Object.hasOwn(drawn, kind) && altered.includes(kind)
      ? `data:image/svg+xml,${encodeURIComponent(drawn[kind])}`
      : usual(before.has(kind) ? kind : undefined);
  return art;
}

export function NeverApplies(shown) {
  const idle = shown.review.idleBecause(shown.rule);
  if (idle) return html`<${Remark} sort="doubt">${idle}<//>`;
  const examples = examplesOf(shown);
  if (!shown.review.examples.settled || !examples.length || !examples.every(({ never }) => never))
    return null;
  return html`<${Remark} sort="doubt">This rule never came into play. ${examples[0].reason}<//>`;
}

const kindsIn = (art, value) => [value ?? []].flat().filter((kind) => art.kinds.has(kind));
const pictures = (art, kinds) => kinds.map((kind) => html`<${Picture} art=${art} kind=${kind} />`);
const zonesOf = (art, isWanted) =>
  Object.keys(art.variant.zones).filter((name) => isWanted(art.variant.zones[name]));
const handsOf = (art) => zonesOf(art, ({ per, grid }) => per === "player" && !grid);

/** The piece that is played, and the one that it goes on. */
function Move({ art, example: { given, seat, move, players } }) {
  if (!move) return html`<p>At the start, with ${counted(players, "player")}</p>`;
  const { label, choices } = art.variant.actions[move.action] ?? { label: spoken(move.action), choices: [] };
  const played = choices.flatMap(({ id, type }) => (type === "piece" ? kindsIn(art, move[id]) : []));
  const open = zonesOf(art, ({ per, grid, seen_by }) => !per && !grid && ["all", "top"].includes(seen_by));
  const top = open.flatMap((name) => kindsIn(art, given[name]).slice(-1)).slice(0, 1);
  const held = kindsIn(art, given[handsOf(art)[0]]?.[seat]).length;
  return html`${
    top.length + played.length > 0 &&
    html`<span class="played-on">${pictures(art, played)}${
      played.length > 0 && top.length > 0 && html`<span>on</span>`
    }${pictures(art, top)}</span>`
  }
    <p><b>${defaultName(seat)}</b>: ${spoken(label)}${held > 0 && html`<small>with ${held} in hand</small>`}</p>`;
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A line for the seats whose number differs from the other side's. */
function bySeat(own, other, verb, unit) {
  const seats = [...own.keys()].filter((seat) => own[seat] !== other[seat]);
  if (seats.length > 1 && seats.length === own.length && new Set(own).size === 1)
    return [`Everyone ${verb} ${own[0]}${unit}.`];
  return seats.length
    ? [`${listed(seats.map((seat) => `${defaultName(seat)} ${verb} ${own[seat]}${unit}`))}.`]
    : [];
}

/** How the table stands afterwards, wherever that differs from the other side. */
function standing(art, own, other) {
  const sizes = ({ position }) => position[handsOf(art)[0]]?.map((hand) => hand.length) ?? [];
  const held = own.result || other.result ? [] : bySeat(sizes(own), sizes(other), "has", " in hand");
  // Where hands are scored, other hands have other scores, and that is no news.
  const scores = held.length ? [] : bySeat(own.scores, other.scores, "has a score of", "");
  const movers = own.to_move.map((seat) => defaultName(seat));
  const everyone = movers.length > 1 && movers.length === own.scores.length;
  const next = `${everyone ? "Everyone" : listed(movers)} ${movers.length > 1 && !everyone ? "go" : "goes"} next.`;
  return [...held, ...scores, ...(movers.length && !same(own.to_move, other.to_move) ? [next] : [])];
}

/** What to draw for one side. A deal is shown by one hand, and not told piece by piece. */
function told(art, { move }, own, other, hidden) {
  if (own.refusal) return [html`<p><b>Not allowed.</b> ${withNames(own.refusal)}</p>`];
  const common = new Set(other.events.map(({ text }) => text));
  const events = own.events.filter(({ type, text }) => !common.has(text) && (move || type !== "transfer"));
  const said = events
    .slice(0, MOST_EVENTS)
    .map((event) => html`<p><${Sentence} art=${art} said=${event} /></p>`);
  if (other.refusal) return [html`<p><b>Allowed.</b></p>`, ...said];
  const lines = standing(art, own, other).map((line) => html`<p>${line}</p>`);
  const [mine, theirs] = [own, other].map(({ position }) => position[handsOf(art)[0]] ?? []);
  const seat = [mine.findIndex((hand, at) => hand.length !== theirs[at]?.length), 0].find((at) => at >= 0);
  const hand = kindsIn(art, mine[seat]).map((kind) => (hidden ? undefined : kind));
  const shown = !move && hand.length > 0 && html`<p class="dealt">${pictures(art, hand)}</p>`;
  return [shown, ...said, ...lines].filter(Boolean);
}

function Outcomes({ art, example, reading }) {
  const has = (keyword) => reading?.rules.some((rule) => keyword in rule);
  if (!example.move && has("match"))
    return html`<p class="note">The first deal is played as usual. More follow it.</p>`;
  const sides = [
    ["With this rule", told(art, example, example.with, example.without, has("hide"))],
    [
      "Without it",
      told(
        art,
        example,
        example.without,
        example.with,
        reading?.rules.some(({ open }) => open === "hands"),
      ),
    ],
  ];
  return html`<div class="outcomes">
    ${sides.map(
      ([heading, parts]) =>
        html`<div><h3>${heading}</h3>${parts.length ? parts : html`<p>Play goes on as usual.</p>`}</div>`,
    )}
  </div>`;
}

export function Examples(shown) {
  const { game, rule, review } = shown;
  const art = useArt(game, review);
  const trying = useTask();
  const example = examplesOf(shown).find(({ found }) => found);
  const { settled, error } = review.examples;
  if (error) return html`<small>No example could be made. ${error.message}</small>`;
  if (!example && !settled)
    return review.request && !rule.option && html`<small>Looking for an example…</small>`;
  if (!example)
    return examplesOf(shown).map(({ never, reason }) => !never && html`<small>No example. ${reason}</small>`);

  const { players, seed, given, seat } = example;
  const seats = Array.from({ length: players }, (_, place) =>
    place === seat ? { who: "here", name: settings.get().name } : { who: "bot" },
  );
  const open = () => trying.run(() => launch(game.variant, seats, { ...review.request, seed, given }));
  return html`<section class="example" aria-label="Example" aria-busy=${!settled}>
    <header>
      <${Move} art=${art} example=${example} />
      <button type="button" disabled=${!settled || trying.busy} onClick=${open}><${Icon} name="play" />Try it</button>
    </header>
    <${Trouble} error=${trying.error} />
    <${Outcomes} art=${art} example=${example} reading=${review.readingOf(rule)} />
  </section>`;
}
