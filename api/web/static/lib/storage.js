// What this browser remembers. Where storage is off or full, it lasts until the page closes.
const unsaved = new Map();

function stored(name, fallback) {
  const key = `turnout.1.${name}`;
  return {
    get() {
      try {
        return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    update(changes) {
      const value = { ...this.get(), ...changes };
      try {
        localStorage.setItem(key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      return value;
    },
  };
}

/** {name, apiKey, autoPass} */
export const settings = stored("settings", { autoPass: true });

/** The workshop's text, by variant id. */
export const drafts = stored("drafts", {});

/** By game id: {tokens: {seat: token}, host, invitation, title, finished, at} */
export const tables = stored("tables", {});

export const tableOf = (id) => ({ tokens: {}, ...tables.get()[id] });

export function rememberTable(id, { seats = [], ...facts }) {
  const known = tableOf(id);
  const tokens = { ...known.tokens, ...Object.fromEntries(seats.map(({ seat, token }) => [seat, token])) };
  return tables.update({ [id]: { ...known, tokens, ...facts, at: Date.now() } })[id];
}

export const forgetTable = (id) => tables.update({ [id]: undefined });
