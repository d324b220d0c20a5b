// The one way to the server. Addresses are relative, so the table also works under a proxy's prefix.
import { Turnout } from "../client/index.js";
import { settings } from "./storage.js";

export { patiently } from "../client/index.js";

export const server = new Turnout("", { apiKey: () => settings.get().apiKey });

export const get = (path) => server.get(path);
export const post = (path, body) => server.post(path, body);

const remembered = new Map();

/** For what does not change while the page is open. */
export function getOnce(path) {
  if (!remembered.has(path)) {
    const reply = get(path);
    remembered.set(path, reply);
    reply.catch(() => remembered.delete(path));
  }
  return remembered.get(path);
}
