// A set of rules packed into a link. It rides after the #, so it needs no account and nothing on the server.
import { tidied } from "./files.js";
import { contentOf } from "./sets.js";

const MOST_BYTES = 512 * 1024;
const MOST_RULES = 500;
const BROKEN = "This link is not whole. Ask for it again, and copy all of it.";

const piped = (bytes, stream) => new Blob([bytes]).stream().pipeThrough(stream);

export async function packed({ name, rules }) {
  const brief = rules.map((rule) => (rule.on && rule.said) || contentOf(rule));
  // Unlike deflate-raw, this ends in a checksum, so a link that was cut or altered never opens as other rules.
  const stream = piped(JSON.stringify([name, ...brief]), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function inflated(code) {
  const base64 = code
    .match(/^[\w-]*/)[0]
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (mark) => mark.charCodeAt(0));
  const reader = piped(bytes, new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
  }
  throw new RangeError("too large");
}

function ruleOf(brief) {
  const { said, yaml, shipped, option, value, on } = typeof brief === "string" ? { said: brief } : brief;
  const isId = (text) => typeof text === "string" && /^[\w-]+$/.test(text);
  const ticked = { on: on !== false };
  if (typeof said === "string" && tidied(said)) return { said: tidied(said), ...ticked };
  if (typeof yaml === "string") return { yaml, ...ticked };
  if (isId(shipped)) return { shipped, ...ticked };
  if (isId(option) && (isId(value) || ["number", "boolean"].includes(typeof value)))
    return { option, value, ...ticked };
  throw new TypeError("no rule");
}

/** {name, rules}. Anybody can make a link, so nothing in it is taken on trust. */
export async function unpacked(code) {
  try {
    const [name, ...rules] = JSON.parse(await inflated(code));
    if (rules.length > MOST_RULES) throw new RangeError("too many");
    return { name: tidied(name), rules: rules.map(ruleOf) };
  } catch {
    throw new Error(BROKEN);
  }
}
