// Writes small pieces of a house rule. The server is the only reader of YAML.

const PLAIN = /^[A-Za-z0-9_][\w .'()=<>!+*/%-]*$/;
const RESERVED = /^(null|true|false|yes|no|on|off)$/i;

/** A value on one line. JSON's quoted strings are YAML's too. */
export function written(value) {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value === "object") {
    return `{${Object.entries(value)
      .map(([key, item]) => `${key}: ${written(item)}`)
      .join(", ")}}`;
  }
  if (typeof value !== "string") return String(value);
  return PLAIN.test(value) && !RESERVED.test(value) && value === value.trim() ? value : JSON.stringify(value);
}

export const slug = (words, otherwise) =>
  words
    .toLowerCase()
    .match(/[a-z][a-z0-9]*/g)
    ?.slice(0, 5)
    .join("-") ?? otherwise;

const BLANK_TITLE = "My house rule";

export const blankRule = (variant) => `turnout: 1
house_rule: my-rule
title: ${BLANK_TITLE}
for: [${variant.id}]

# Use "Add a change" above, or write your own: add, set, replace or remove anything with a name.
changes: []

scenarios:
  - name: the game starts
    then: {result: none}
`;

function changeLines(change, indent) {
  const lines = Object.entries(change).flatMap(([key, value]) =>
    key === "item"
      ? ["item:", ...Object.entries(value).map(([name, item]) => `  ${name}: ${written(item)}`)]
      : [`${key}: ${written(value)}`],
  );
  return lines.map((line, place) => `${indent}${place ? "  " : "- "}${line}`);
}

/** The text with one more item at the end of its `changes`, and `title` if it still has the blank one. */
export function withChange(text, change, title) {
  const titled = text.replace(new RegExp(`^title: ${BLANK_TITLE}$`, "m"), () => `title: ${written(title)}`);
  const lines = titled.trimEnd().split("\n");
  let start = lines.findIndex((line) => /^changes\s*:/.test(line));
  if (start < 0) start = lines.push("changes:") - 1;
  lines[start] = lines[start].replace(/:\s*\[\s*\]/, ":");
  if (!/:\s*(#.*)?$/.test(lines[start]))
    throw new Error("To add to them, write the changes as a list with one - for each.");
  let end = start + 1;
  for (let next = end; next < lines.length && !/^[^\s#-]/.test(lines[next]); next++) {
    if (/^\s*[^\s#]/.test(lines[next])) end = next + 1;
  }
  const indent = lines
    .slice(start + 1, end)
    .map((line) => line.match(/^(\s*)-/)?.[1])
    .find((found) => found !== undefined);
  lines.splice(end, 0, ...changeLines(change, indent ?? "  "));
  return `${lines.join("\n")}\n`;
}

export const idOf = (text) => text.match(/^house_rule:\s*["']?([\w-]+)/m)?.[1] ?? "house-rule";
