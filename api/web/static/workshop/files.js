// Rules as files. Only headings are read and written here: the server is the one reader of YAML.
import { post } from "../lib/api.js";
import { counted, spoken } from "../lib/words.js";
import { digest, newId, slug } from "./ids.js";
import { hasOwnName } from "./sets.js";

const TITLE_CHARACTERS = 200;
const FILE_BYTES = 256 * 1024;
const RELEASED_BLANK = "my-rule"; // the id that release 0.1 gave every draft

// JSON's strings are YAML's too, once what YAML takes for a line's end or will not print is escaped.
const quoted = (value) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A top-level key, with any lines that its value runs on to. */
const entry = (key) => new RegExp(`^${key}[ \\t]*:(.*(?:\\r?\\n[ \\t]+\\S.*)*)`, "m");

function heading(yaml, key) {
  const written = (yaml.match(entry(key))?.[1] ?? "").replace(/^\s*[>|][-+]?/, "").trim();
  const [, inner] = written.match(/^"(.*)"/s) ?? written.match(/^'(.*)'/s) ?? [];
  return (inner?.replace(/\\(["\\])|'(')/g, "$1$2") ?? written.replace(/\s+#.*/g, "")).replace(/\s+/g, " ");
}

const withHeading = (yaml, key, value) => yaml.replace(entry(key), () => `${key}: ${value}`);

export const idOf = (yaml) => heading(yaml, "house_rule").match(/^[\w-]+$/)?.[0] ?? "house-rule";
export const originalOf = (yaml) => heading(yaml, "instead_of");
export const patchTitle = (yaml) => heading(yaml, "title") || spoken(idOf(yaml));

export const blankPatch = (variant) => `turnout: 1
house_rule: my-change-${newId().slice(-5)}
title: ${quoted(`My change to ${variant.title}`)}
for: [${variant.id}]

# Add, set, replace or remove anything that has a name in the rulebook.
changes: []

scenarios:
  - name: the game starts
    then: {result: none}
`;

/** A copy of a shipped rule to edit. It keeps no words that an edit could make untrue of the whole. */
export function copyOf({ id, title, about, yaml }, text = yaml, suffix = newId().slice(-5)) {
  let copy = text.replace(/^# yaml-language-server.*\n/, ""); // that address is relative to the shipped file
  if (patchTitle(copy) === title) copy = withHeading(copy, "title", quoted(`My version of “${spoken(id)}”`));
  if (about && heading(copy, "about") === about.trim()) copy = copy.replace(entry("about"), "");
  const standIn = entry("instead_of").test(copy) ? "" : `\ninstead_of: ${id}`;
  return withHeading(copy, "house_rule", `${id}-${suffix}${standIn}`);
}

/** A patch under an id of its own, which one that was pasted in or left by release 0.1 may not have. */
export function owned(yaml, shipped) {
  const [id, suffix] = [idOf(yaml), digest(yaml).slice(-5)];
  const original = shipped.find((rule) => rule.id === id);
  if (original) return copyOf(original, yaml, suffix);
  return id === RELEASED_BLANK ? withHeading(yaml, "house_rule", `${id}-${suffix}`) : yaml;
}

export function titleOf({ said, yaml, shipped: id, option, value }, shipped) {
  if (option)
    return `${spoken(option)}: ${{ true: "yes", false: "no" }[value] ?? spoken(value).toLowerCase()}`;
  if (id) return shipped.find((rule) => rule.id === id)?.title ?? spoken(id);
  return said ?? patchTitle(yaml);
}

/** One line, with nothing in it that turns text round. */
export const tidied = (text) =>
  text
    .toWellFormed()
    .replace(/[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/g, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();

/** The name that its owner gave the set, or else what these rules of it say. */
export function setTitle(set, titles) {
  if (hasOwnName(set)) return set.name;
  const whole = titles.map((title) => tidied(title).replace(/[^.!]$/u, "$&.")).join(" ");
  return whole.length <= TITLE_CHARACTERS ? whole : `${set.name}: ${counted(titles.length, "house rule")}`;
}

/** [{name, title, text}] for a set's ticked rules: a file for each patch, and one for all the rest. */
export function filesOf(set, shipped) {
  const ticked = set.rules.filter(({ on }) => on);
  const patches = ticked.filter((rule) => "yaml" in rule).map(({ yaml }) => patchFile(yaml, shipped));
  const rest = ticked.filter((rule) => !("yaml" in rule));
  if (!rest.length) return patches;
  const list = (key, field, line) => {
    const items = rest.filter((rule) => field in rule).map((rule) => `  - ${line(rule)}\n`);
    return items.length ? `${key}:\n${items.join("")}` : "";
  };
  const title = setTitle(
    set,
    rest.map((rule) => titleOf(rule, shipped)),
  );
  const body = [
    `title: ${quoted(title)}\nfor: [${set.variant}]\n`,
    list("requires", "shipped", (rule) => quoted(rule.shipped)),
    list("rules", "said", ({ said }) => quoted(said)),
    list("changes", "option", (rule) => `{set: options.${rule.option}.default, to: ${quoted(rule.value)}}`),
  ].join("");
  const id = `${slug(title)}-${digest(body).slice(-5)}`;
  return [{ name: `${id}.yaml`, title, text: `turnout: 1\nhouse_rule: ${id}\n${body}` }, ...patches];
}

export function patchFile(yaml, shipped) {
  const text = owned(yaml, shipped);
  return { name: `${idOf(text)}.yaml`, title: patchTitle(text), text };
}

/** As editors save text: UTF-8, UTF-16 with or without its mark, or Windows-1252. */
function decoded(bytes) {
  const [first, second] = bytes;
  const encoding =
    first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** {games, name, rules} of a house rule's file, or of a text file with a sentence on each line. */
export async function opened(file) {
  if (file.size > FILE_BYTES) throw new Error(`${file.name} is too large to be a house rule.`);
  const text = decoded(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  if (/[\0-\x08]/.test(text)) throw new Error(`${file.name} is not a text file.`);
  const stem = tidied(file.name.replace(/(\.(txt|ya?ml|json))+$/i, ""));
  if (!/\.(ya?ml|json)$/i.test(file.name) && !/^(turnout|house_rule)\s*:/m.test(text)) {
    const lines = text.split("\n").map((line) => tidied(line.replace(/^\s*([-*•]|\d+[.)])\s/, "")));
    return { games: [], name: stem, rules: lines.filter(Boolean).map((said) => ({ said })) };
  }
  const { kind, title, games, plain } = await post("rules/contents", { yaml: text });
  if (kind && kind !== "house_rule") throw new Error(`${file.name} is a ${kind}, and not a house rule.`);
  if (!plain) return { games, name: tidied(title ?? stem), rules: [{ yaml: text }] };
  const rules = [
    ...plain.requires.map((shipped) => ({ shipped })),
    ...plain.sentences.map((said) => ({ said })),
    ...Object.entries(plain.options).map(([option, value]) => ({ option, value })),
  ];
  const named = title && !plain.sentences.some((said) => title.includes(said));
  return { games, name: named ? tidied(title) : undefined, rules };
}
