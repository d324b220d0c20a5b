// The sets of rules that this browser keeps. Each set and each rule has a key of its own, and a change writes
// only what it changes, so two tabs never overwrite each other's work.
//
// A set is {id, variant, name, at, rules}. A rule is {id, on} with one of: `said`, a sentence; `yaml`, a patch;
// `shipped`, the id of one of the server's house rules; `option` and its `value`.
import { useEffect, useReducer } from "../vendor/preact.js";
import { digest, newId } from "./ids.js";

const SET = "turnout.1.set.";
const RULE = "turnout.1.rule.";
const RELEASED_DRAFTS = "turnout.1.drafts";
const FIRST_NAME = "My rules";
export const NAME_CHARACTERS = 60;

const unsaved = new Map(); // what storage would not take; null for what is deleted
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);
addEventListener("pageshow", announce); // a page that Back brings out of the browser's cache has heard nothing

function read(key) {
  try {
    return unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  announce();
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

const all = (prefix) =>
  [...new Set([...storedKeys(), ...unsaved.keys()])]
    .filter((key) => key.startsWith(prefix) && read(key))
    .map((key) => ({ ...read(key), id: key.slice(prefix.length) }));

const rulesIn = (rules, id) =>
  rules.filter(({ set }) => set === id).sort((a, b) => a.place - b.place || (a.id < b.id ? -1 : 1));

/** Oldest first. */
export function allSets() {
  const rules = all(RULE);
  return all(SET)
    .sort((a, b) => a.at - b.at)
    .map((set) => ({ ...set, rules: rulesIn(rules, set.id) }));
}

const setsFor = (variant) => allSets().filter((set) => set.variant === variant);

/** A game's sets, or every game's, kept current whichever tab changes them. */
export function useSets(variant) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  useEffect(() => {
    changes.addEventListener("change", redraw);
    addEventListener("storage", adoptDrafts);
    adoptDrafts();
    return () => changes.removeEventListener("change", redraw);
  }, []);
  return variant ? setsFor(variant) : allSets();
}

/** Whether storage is off or full, so that some of the work lasts only until the page closes. */
export const isForgetful = () => unsaved.size > 0;

export const hasOwnName = ({ name }) => !new RegExp(`^${FIRST_NAME}( \\d+)?$`).test(name);

/** A set that is stored only once something is put in it. */
export function newSet(variant, wanted = FIRST_NAME, id = newId()) {
  const taken = new Set(setsFor(variant).map(({ name }) => name));
  const stem = [...wanted].slice(0, NAME_CHARACTERS).join("");
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
  return { id, variant, name, at: Date.now(), rules: [] };
}

/** Also brings back a set that another tab has deleted, rather than lose what is being put in it. */
export function changeSet({ id, variant, name, at }, fields = {}) {
  write(SET + id, { variant, name, at, ...read(SET + id), ...fields });
}

export function deleteSet({ id }) {
  for (const rule of rulesIn(all(RULE), id)) write(RULE + rule.id, null);
  write(SET + id, null);
}

export function addRule(set, content, id = newId()) {
  const place = Math.max(Date.now(), ...rulesIn(all(RULE), set.id).map((rule) => rule.place + 1));
  const rule = { on: true, ...content, id, set: set.id, place };
  changeRule(set, rule);
  return rule;
}

export function changeRule(set, { id, ...rule }, fields = {}) {
  changeSet(set);
  write(RULE + id, { ...(read(RULE + id) ?? rule), ...fields });
}

/** If another tab has reworded it since `was`, both wordings are kept. */
export function rewordRule(set, rule, was, said) {
  const now = read(RULE + rule.id)?.said ?? was;
  if (now === was || now === said) changeRule(set, rule, { said });
  else addRule(set, { said });
}

export const deleteRule = ({ id }) => write(RULE + id, null);

export function moveRule(set, rule, step) {
  const rules = rulesIn(all(RULE), set.id);
  const at = rules.findIndex(({ id }) => id === rule.id);
  const [passed, beyond] = [rules[at + step], rules[at + 2 * step]];
  if (at < 0 || !passed) return;
  changeRule(set, rule, { place: (passed.place + (beyond?.place ?? passed.place + 2 * step)) / 2 });
}

/** A rule without what only this browser needs. */
export const contentOf = ({ said, yaml, shipped, option, value, on = true }) => ({
  said,
  yaml,
  shipped,
  option,
  value,
  on,
});

/** Keeps rules that came from elsewhere as a new set, unless one holds just these already. Gives its id. */
export function receiveSet({ variant, name, rules }) {
  const printed = (list) => JSON.stringify(list.map(contentOf));
  const same = setsFor(variant).find((set) => printed(set.rules) === printed(rules));
  if (same) return same.id;
  const set = newSet(variant, name || undefined);
  changeSet(set);
  for (const rule of rules) addRule(set, contentOf(rule));
  return set.id;
}

/** Release 0.1 kept one patch for each game. Ids follow from the text, so tabs that race make one copy. */
function adoptDrafts() {
  const drafts = Object.entries(read(RELEASED_DRAFTS) ?? {}).filter(([, yaml]) => typeof yaml === "string");
  for (const [variant, yaml] of drafts)
    addRule(newSet(variant, undefined, `draft-${variant}`), { yaml }, digest(variant + yaml));
  if (drafts.length && !isForgetful()) write(RELEASED_DRAFTS, null);
}
