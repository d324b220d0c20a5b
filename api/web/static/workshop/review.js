// What the server makes of some sets of rules: each sentence's reading, what is wrong, and the examples.
import { useState } from "../vendor/preact.js";
import { post } from "../lib/api.js";
import { defaultName, listed, spoken, withNames } from "../lib/words.js";
import { useAnswer } from "./asking.js";
import { idOf, originalOf, owned, setTitle, titleOf } from "./files.js";

const EXAMPLE_PAUSE = 400; // milliseconds without a change before the dearest question is asked
const MOST_SENTENCES = 100; // in one game, and in one request
const MOST_CHARACTERS = 4000; // that a request takes of a sentence; far fewer are refused, with the reason
const TOO_MANY = `A game can have ${MOST_SENTENCES} sentences at most. Untick some.`;

const textsOf = (rules) => rules.map(({ said }) => said.slice(0, MOST_CHARACTERS).toWellFormed());
const ticked = (sets) => sets.flatMap(({ rules }) => rules.filter(({ on }) => on));
const sentencesOf = (rules) => rules.filter((rule) => "said" in rule);
const sourceOf = ({ id }) => id.slice(0, 40);
const only = (sets, kept) =>
  sets.map((set) => ({ ...set, rules: set.rules.filter((rule) => kept.includes(rule)) }));

/** The ticked copy of a shipped rule, which is played in its place. */
export const standInFor = (id, shipped, sets) =>
  ticked(sets).find((rule) => "yaml" in rule && originalOf(owned(rule.yaml, shipped)) === id);

/** The body of any request about these sets' ticked rules. Each text is named by the id of its rule or set. */
export function requestOf({ variant, shipped }, sets) {
  const rules = ticked(sets);
  const items = sets.flatMap((set) => {
    const sentences = textsOf(sentencesOf(ticked([set])));
    return sentences.length ? [{ sentences, name: sourceOf(set), title: setTitle(set, sentences) }] : [];
  });
  const files = rules.flatMap((rule) => {
    if ("yaml" in rule) return { yaml: owned(rule.yaml, shipped), name: rule.id };
    return rule.shipped && !standInFor(rule.shipped, shipped, sets) ? rule.shipped : [];
  });
  return {
    variant: variant.id,
    house_rules: [...new Set(files), ...items],
    options: Object.fromEntries(
      rules.filter(({ option }) => option).map(({ option, value }) => [option, value]),
    ),
  };
}

/** What a sentence that follows `sentences` is read against: the other rules, where those are sound. */
export const contextOf = (game, sets, review, sentences) => ({
  ...requestOf(game, only(sets, review.foundation ?? [])),
  sentences: textsOf(sentences.slice(-MOST_SENTENCES)),
});

/**
 * {problems, doubts}. A sentence that can be played and would do nothing is only a doubt. A patch's every
 * problem counts, since it may be one that ends the game.
 */
async function checked(game, sets) {
  const { playable, problems } = await game.post("rules/check", requestOf(game, sets));
  const hasPatch = ticked(sets).some((rule) => "yaml" in rule);
  const isDoubt = (problem) => playable && (sentenceAt(sets, problem) || !hasPatch);
  return { problems: problems.filter((problem) => !isDoubt(problem)), doubts: problems.filter(isDoubt) };
}

const problemsOf = async (game, sets) => (await checked(game, sets)).problems;

/** The fewest of `suspects` that make `fails` true beside `given`, by halving. All of them together do. */
async function fewest(fails, given, suspects) {
  if (!suspects.length || (given.length && (await fails(given)))) return [];
  if (suspects.length === 1) return suspects;
  const [first, second] = [suspects.slice(0, suspects.length >> 1), suspects.slice(suspects.length >> 1)];
  const late = await fewest(fails, [...given, ...first], second);
  return [...(await fewest(fails, [...given, ...late], first)), ...late];
}

/** What two rules both change, in the game's own words. */
async function contested(game, sets, pair) {
  const [one, other] = await Promise.all(
    pair.map((rule) => game.post("rules/describe", requestOf(game, only(sets, [rule])))),
  );
  const within = (path, outer) => `${path}.`.startsWith(`${outer}.`);
  const { path } =
    one.changes.find((mine) =>
      other.changes.some(
        (theirs) =>
          mine.house_rule !== theirs.house_rule &&
          (within(mine.path, theirs.path) || within(theirs.path, mine.path)),
      ),
    ) ?? {};
  const rule = path && game.variant.rules.findLast((each) => each.text && within(path, each.path));
  if (!rule) return "";
  return rule.type === "option"
    ? ` Both set “${spoken(rule.id)}”.`
    : ` Both change this rule: “${withNames(rule.text)}”`;
}

const clashOf = (game, rules, why) => ({
  rules: rules.map(({ id }) => id),
  text: `${listed(rules.map((rule) => `“${titleOf(rule, game.shipped)}”`))} cannot be played together.${why} Untick one of them.`,
});

/** The fault among patches and shipped rules. The server's words are for their authors, and name paths. */
async function faultAmong(game, sets, rules) {
  const fails = async (some) => (await problemsOf(game, only(sets, some))).length > 0;
  const culprits = await fewest(fails, [], rules);
  if (culprits.length > 1)
    return clashOf(game, culprits, culprits[2] ? "" : await contested(game, sets, culprits));
  const [rule] = culprits;
  const cure =
    "yaml" in rule ? "has a mistake. Edit it, or untick it." : "does not fit this game. Untick it.";
  return { rules: [rule.id], text: `“${titleOf(rule, game.shipped)}” ${cure}` };
}

function sentenceAt(sets, { source, line }) {
  const set = sets.find((each) => sourceOf(each) === source);
  return set && sentencesOf(ticked([set]))[line - 1];
}

/** The fault of a sentence: its own, or a clash with the rules without which it would do. */
async function faultOf(game, sets, rule, reason) {
  async function fails(some) {
    const part = only(sets, some);
    return (await problemsOf(game, part)).some((problem) => sentenceAt(part, problem) === rule);
  }
  const others = ticked(sets).filter((other) => other !== rule);
  const rivals = await fewest(fails, [rule], others);
  if (!rivals.length) return { rules: [rule.id], text: reason, about: rule.said };
  // Between house rules, the reason cites their ids.
  const isPlain = rivals.every(
    (rival) => "said" in rival && rival.set === rule.set && !reason.includes(rival.said),
  );
  return clashOf(game, [...rivals, rule], isPlain ? ` ${reason}` : "");
}

async function readingsOf(game, context, rules) {
  if (!rules.length) return [];
  const sentences = textsOf(rules.slice(0, MOST_SENTENCES));
  const { readings } = await game.post("sentences/read", { ...context, sentences });
  const rest = await readingsOf(game, context, rules.slice(MOST_SENTENCES));
  return [...readings.map((reading, place) => [rules[place].id, reading]), ...rest];
}

async function reviewed(game, sets) {
  const rules = ticked(sets);
  if (sentencesOf(rules).length > MOST_SENTENCES) return { faults: [{ rules: [], text: TOO_MANY }] };
  const { problems = [], doubts = [] } = rules.length ? await checked(game, sets) : {};
  const others = rules.filter((rule) => !("said" in rule));
  const unsound = problems.length && others.length && (await problemsOf(game, only(sets, others))).length;
  const context = requestOf(game, only(sets, unsound ? [] : others));

  // An unticked sentence is read where it stands, as if all were ticked.
  const readings = new Map();
  for (const set of sets) {
    const all = sentencesOf(set.rules);
    const lists = all.every(({ on }) => on) ? [all] : [all, all.filter(({ on }) => on)];
    for (const list of lists)
      for (const [id, read] of await readingsOf(game, context, list)) readings.set(id, read);
  }

  const faults = unsound ? [await faultAmong(game, sets, others)] : [];
  for (const problem of unsound ? [] : problems) {
    const rule = sentenceAt(sets, problem);
    if (!rule) faults.push({ rules: [], text: problem.message });
    else if (!faults.some((fault) => fault.rules.includes(rule.id)))
      faults.push(await faultOf(game, sets, rule, readings.get(rule.id)?.refusal?.reason ?? problem.message));
  }
  const sound = only(
    sets,
    rules.filter(({ id }) => !faults.some((fault) => fault.rules.includes(id))),
  );
  const request = requestOf(game, sound);
  const playable =
    faults.every((fault) => fault.rules.length) &&
    (!faults.length || !(await problemsOf(game, sound)).length);
  const merged = playable && ticked(sound).length ? await game.post("rules/describe", request) : game.variant;
  const founding = unsound ? [] : others.map(({ id }) => id);
  const idle = new Map(doubts.map((problem) => [sentenceAt(sets, problem)?.id, problem.message]));
  return { readings, faults, idle, merged, founding, request: playable ? request : null };
}

/** Whether `cited`, which has a house rule's id and perhaps a sentence as `said`, is or is part of `rule`. */
export function cites(cited, rule, shipped) {
  if ("said" in rule) return cited.said === rule.said;
  return cited.house_rule === ("yaml" in rule ? idOf(owned(rule.yaml, shipped)) : rule.shipped);
}

/**
 * `faults` keep the rules from being played, and each is {rules: their ids, text}. `merged` describes the game
 * with the rules that are sound, and `request` asks for it. `ready` is for the rules as they are now.
 */
export function useReview(game, sets) {
  const question = [game.variant.id, sets.map(({ id, name, rules }) => ({ id, name, rules }))];
  const answer = useAnswer((_, signal) => {
    const asking = async (path, body) => (signal.throwIfAborted(), post(path, body));
    return reviewed({ ...game, post: asking }, sets);
  }, question);
  const {
    readings = new Map(),
    faults = [],
    merged = game.variant,
    founding = [],
    request,
  } = answer.value ?? {};
  const [foreseen] = useState(new Map()); // readings from the box, which serve until the review comes
  const rules = ticked(sets);

  // A lone rule that the set-up page offers has no example to show there, and nothing to clash with.
  const worthAsking = rules.length > 1 || rules.some(({ set }) => set);
  const wanted = worthAsking && request?.house_rules.length > 0 && request;
  const shown = useAnswer((body) => post("rules/examples", body), wanted, EXAMPLE_PAUSE);
  const settled = answer.current && (shown.current || !wanted);
  const clashes = ((wanted && shown.value?.clashes) || [])
    .map(({ rules: cited, text }) => ({
      rules: cited.map((each) => rules.find((rule) => cites(each, rule, game.shipped))?.id),
      text: `${text.replace(/\bseat (\d+)/g, (_, seat) => defaultName(+seat))} Untick one of them.`,
    }))
    .filter((clash) => clash.rules.every(Boolean));
  const standing = faults.filter((fault) => fault.rules.every((id) => rules.some((rule) => rule.id === id)));

  return {
    merged,
    request,
    foundation: rules.filter(({ id }) => founding.includes(id)),
    faults: [...standing, ...clashes],
    ready: !rules.length || (answer.current && !answer.error && !faults.length && !clashes.length),
    current: answer.current,
    offline: answer.offline || shown.offline,
    error: answer.error,
    examples: { settled, error: shown.error, all: shown.value?.examples ?? [] },
    idleBecause: ({ id }) => answer.current && answer.value?.idle?.get(id),
    foresee: ({ id }, reading) => foreseen.set(id, reading),
    readingOf: ({ id, said }) =>
      [readings.get(id), !answer.current && foreseen.get(id)].find(
        (reading) => reading && reading.text === said,
      ),
  };
}
