// What this browser remembers. Where storage is off or full, it lasts until the page closes.
import { useEffect, useReducer } from "../vendor/preact.js";

const unsaved = new Map();
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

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
    update(fields) {
      const value = { ...this.get(), ...fields };
      try {
        localStorage.setItem(key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      announce();
      return value;
    },
  };
}

/** What a store holds, kept current whichever tab changes it. */
export function useStored(store) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  useEffect(() => {
    changes.addEventListener("change", redraw);
    return () => changes.removeEventListener("change", redraw);
  }, []);
  return store.get();
}

/** {name, apiKey, autoPass} */
export const settings = stored("settings", { autoPass: true });

/** By game id: {tokens: {seat: token}, host, invitation, title, finished, at} */
export const tables = stored("tables", {});

export const tableOf = (id) => ({ tokens: {}, ...tables.get()[id] });

export function rememberTable(id, { seats = [], ...facts }) {
  const known = tableOf(id);
  const tokens = { ...known.tokens, ...Object.fromEntries(seats.map(({ seat, token }) => [seat, token])) };
  return tables.update({ [id]: { ...known, tokens, ...facts, at: Date.now() } })[id];
}

export const forgetTable = (id) => tables.update({ [id]: undefined });
