// A move in the making. A draft is one of:
//   {trail, spot, turns}  the steps taken, the last being the one to answer; which copy of a piece was tapped;
//                         and how often Turn was pressed
//   {rivals, value}       the actions that one tap could mean
//   {picks}               the pieces picked, each {value, spot}, for an action that is made several times running
import { keyOf } from "../client/index.js";
import { varOf } from "../ui/art.js";

/** Follows a choice with every later one that has only one answer. A rotation is always shown first. */
export async function stepsFrom(book, partial) {
  const step = await book.step(partial);
  const forced = step.choice && step.choice.type !== "rotation" && step.values.length === 1;
  return forced
    ? [step, ...(await stepsFrom(book, { ...partial, [step.choice.id]: step.values[0] }))]
    : [step];
}

/** Somebody else's move need not spoil what this player was in the middle of. */
export async function carriedOver(draft, book) {
  const opening = book.openings.find(
    ({ partial }) => partial.action === (draft?.trail?.[0].partial ?? draft)?.action,
  );
  if (!opening) return null;
  if (draft.picks) return draft.picks.every(({ value }) => opening.values.includes(value)) ? draft : null;
  try {
    const trail = await Promise.all(draft.trail.map(({ partial }) => book.step(partial)));
    const same = trail.every((step, place) => keyOf(step.values) === keyOf(draft.trail[place].values));
    return same && trail.at(-1).moves?.length !== 0 ? { ...draft, trail } : null;
  } catch {
    return null;
  }
}

/** A hint cannot know what a house rule has put in place of the action's own rules. */
function isOutdated({ changes }, action) {
  const under = (start) => changes.filter(({ path }) => `${path}.`.startsWith(`${start}.`));
  const rewritten = under(`actions.${action}.rules`).some(({ op }) => op !== "add");
  return rewritten && !under(`display.actions.${action}`).length;
}

/** {opening, count}, if the only action open is one whose pieces are all picked before any is sent. */
export function batchOf(art, view, [opening, ...others]) {
  if (opening?.choice?.type !== "piece" || opening.choice.set || others.length) return null;
  const { action } = opening.partial;
  const { pick, into } = art.hint("actions", action);
  if (!pick || isOutdated(art.variant, action) || art.variant.actions[action].choices.length > 1) return null;
  const { zones } = view.seats[view.you];
  const wanted = art.number(view, pick) - (zones[into]?.count ?? 0);
  const count = Math.min(wanted, zones[opening.choice.zone]?.count ?? wanted);
  return count > 0 ? { opening, count } : null;
}

/** The seat that gets the pieces of an action, if the rulebook says. */
export const receiverOf = (art, view, action) =>
  view.seats[varOf(view, art.hint("actions", action).receiver)];
