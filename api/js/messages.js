// The `message` of an event or refusal, put in the client's own words.

const HOLE = /(\{\{|\}\}|\{\w+\})/;

/** The template as a list of strings and values, for a client that draws some values as pictures. */
export function parts(message, template = message.template) {
  return template
    .split(HOLE)
    .map((part, at) =>
      at % 2 === 0 ? part : part.length === 2 ? part[0] : (message.values[part.slice(1, -1)] ?? part),
    )
    .filter((part) => part !== "");
}

/**
 * The sentence as plain text. `words` has a function for each type of value that the client words itself, such
 * as `{seat: (seat) => names[seat]}`. `templates` has the client's own, by the message's id.
 */
export function say(message, words = {}, templates = {}) {
  const worded = (part) => {
    if (typeof part === "string") return part;
    const own = words[part.type]?.(part.value, part);
    if (own != null) return own;
    // A list or a seat's zone is worded by the server around the values that are within it.
    const within = part.type === "list" ? part.value : part.type === "zone" ? ownerOf(part.value) : [];
    let rest = part.text;
    let said = "";
    for (const value of within) {
      const at = rest.indexOf(value.text);
      if (at < 0) continue;
      said += rest.slice(0, at) + worded(value);
      rest = rest.slice(at + value.text.length);
    }
    return said + rest;
  };
  return parts(message, templates[message.id]).map(worded).join("");
}

const ownerOf = ({ seat }) => (seat == null ? [] : [{ type: "seat", value: seat, text: `Seat ${seat}` }]);
