// The house rules of a new game: the server's own to tick, this browser's sets, and a box for more.
import { html, useMemo } from "../vendor/preact.js";
import { counted, listed } from "../lib/words.js";
import { Field, Tick } from "../start/fields.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { titleOf } from "./files.js";
import { NewRule, useDraft } from "./new-rule.js";
import { cites, requestOf, useReview } from "./review.js";
import { RuleList, StandIn } from "./rule-list.js";
import { newSet, useSets } from "./sets.js";
import { Remark } from "./wording.js";

export const NOTHING_CHOSEN = { shipped: [], sets: [], typedInto: null };

/** Ticking a rule ticks those that it needs, and unticking one unticks those that need it. */
function toggled(ticked, offered, id, on) {
  const needs = (rule) => offered.find((entry) => entry.id === rule)?.requires ?? [];
  const withNeeds = (rule) => [...needs(rule).flatMap(withNeeds), rule];
  return on
    ? [...new Set([...ticked, ...withNeeds(id)])]
    : ticked.filter((rule) => !withNeeds(rule).includes(id));
}

/** The ticked rules that set an option, in their own words. */
function settersOf(name, { shipped }, sets, { merged, readingOf }) {
  const changes = merged.changes.filter(
    ({ op, path }) => op !== "add" && `options.${name}.default.`.startsWith(`${path}.`),
  );
  const wordsOf = (change) =>
    merged.rules.find(({ section, id }) => section === "rules" && id === change.rule)?.text;
  const made = (rule) => (change) =>
    "said" in rule
      ? wordsOf(change) && readingOf(rule)?.understood?.includes(wordsOf(change))
      : cites(change, rule, shipped);
  return sets
    .flatMap(({ rules }) => rules)
    .filter((rule) => rule.on && (rule.option === name || changes.some(made(rule))))
    .map((rule) => `“${titleOf(rule, shipped).replace(/\.$/, "")}”`);
}

/**
 * What the set-up page needs: `variant` with the rules merged in, their part of the `request`, whether they are
 * `ready`, and what to draw. `chosen` begins as NOTHING_CHOSEN, and the page keeps it with the rest of its form.
 */
export function useHouseRules(game, chosen, setChosen) {
  const { variant, shipped, server } = game;
  const kept = useSets(variant.id).filter(() => server.posted_rules);
  const blank = useMemo(() => newSet(variant.id), [kept.length]);
  const ticked = kept.filter(({ id }) => chosen.sets.includes(id));
  // Sentences typed here make a set of their own, so that one evening's whim does not alter an old favourite.
  const typed = ticked.find(({ id }) => id === chosen.typedInto) ?? blank;
  const offered = { id: "shipped", rules: chosen.shipped.map((id) => ({ id, shipped: id, on: true })) };
  const sets = [offered, ...ticked];
  const review = useReview(game, sets);
  const draft = useDraft(variant);

  const tickSet = (id, on) =>
    on ? [...new Set([...chosen.sets, id])] : chosen.sets.filter((other) => other !== id);
  const panel = html`<section class="panel choosing">
    <header>
      <h2>House rules</h2>
      ${server.posted_rules && html`<a class="button" href="#/workshop/${variant.id}"><${Icon} name="tool" />Workshop</a>`}
    </header>
    ${
      server.posted_rules &&
      html`<${NewRule} game=${game} sets=${sets} set=${typed} review=${review} draft=${draft} folded=${kept.length > 0 || server.key_required}
        onKept=${() => setChosen({ ...chosen, sets: tickSet(typed.id, true), typedInto: typed.id })} />`
    }
    ${kept
      .filter((set) => set.rules.length || ticked.includes(set))
      .toReversed()
      .map(
        (set) => html`<div key=${set.id} class="chosen-set">
          <${Field} label=${set.name} about=${counted(set.rules.filter(({ on }) => on).length, "rule")}>
            <${Tick} checked=${ticked.includes(set)} onChange=${(on) => setChosen({ ...chosen, sets: tickSet(set.id, on) })} />
          <//>
          ${ticked.includes(set) && html`<${RuleList} brief game=${game} sets=${sets} set=${set} review=${review} />`}
        </div>`,
      )}
    ${shipped.map(
      ({ id, title, about }) => html`<${Field} key=${id} label=${title} about=${about}>
        <${Tick} name=${id} checked=${chosen.shipped.includes(id)}
          onChange=${(on) => setChosen({ ...chosen, shipped: toggled(chosen.shipped, shipped, id, on) })} />
      <//>${chosen.shipped.includes(id) && html`<${StandIn} game=${game} sets=${sets} id=${id} />`}`,
    )}
    <${Trouble} error=${review.error} />
  </section>`;

  const [fault] = review.faults;
  return {
    panel,
    variant: review.merged,
    request: requestOf(game, sets),
    ready: review.ready,
    holdsBack: () => server.posted_rules && draft.holdsBack(),
    /** Why the game cannot start, for beside the button. */
    obstacle: fault
      ? html`<${Remark} sort="fault">${fault.about && `“${fault.about}”: `}${fault.text}<//>`
      : !review.ready &&
        review.offline &&
        html`<${Remark} sort="doubt">The connection is lost. Trying again…<//>`,
    /** For an option that was given `value` on the page. */
    overridden(name, value) {
      const setters = settersOf(name, game, sets, review);
      const differs =
        setters.length > 0 && value !== undefined && value !== review.merged.options[name].value;
      return differs && html`<${Remark} sort="doubt">This overrides ${listed(setters)}.<//>`;
    },
  };
}
