// Short names. Neither uses crypto.subtle or randomUUID, which a page shared over plain HTTP does not have.

const short = (number) => (number >>> 0).toString(36).padStart(7, "0");

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), short).join("");

/** FNV-1a: the same for the same text. */
export const digest = (text) =>
  short([...text].reduce((hash, mark) => Math.imul(hash ^ mark.codePointAt(0), 0x01000193), 0x811c9dc5));

export const slug = (words) =>
  words
    .normalize("NFD")
    .toLowerCase()
    .replace(/['’\p{M}]/gu, "")
    .match(/[a-z][a-z0-9]{0,11}/g)
    ?.slice(0, 4)
    .join("-") ?? "rules";
