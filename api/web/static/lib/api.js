// The one way to the server. Addresses are relative, so the table also works under a proxy's prefix.
import { settings } from "./storage.js";

/** A refusal, with the problem's fields. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, problem) {
    super(problem.detail ?? `The server answered ${status}.`);
    Object.assign(this, { status, code: problem.code, problems: problem.problems ?? [] });
  }

  /** Whether the same request may work in a moment. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

let clockOffset = 0;

/** Unix seconds by the server's clock, which is the one that deadlines use. */
export const serverNow = () => Date.now() / 1000 + clockOffset;

async function request(method, path, { body, token, headers } = {}) {
  const key = method === "POST" && settings.get().apiKey;
  let response, text;
  try {
    response = await fetch(`v1/${path}`, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { "X-API-Key": key }),
        ...headers,
      },
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, { detail: "The server cannot be reached. Check the connection and try again." });
  }
  // Other replies may come from the cache, with an old time on them.
  const time =
    (method === "POST" || /^games\/[^/]+$/.test(path)) && Number(response.headers.get("X-Server-Time"));
  if (time) clockOffset = time - Date.now() / 1000;
  const data = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  if (!response.ok) throw new ApiError(response.status, data);
  return data;
}

export const get = (path, token) => request("GET", path, { token });
export const post = (path, body, token) => request("POST", path, { body, token });
export const remove = (path, token) => request("DELETE", path, { token });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const TRIES = 6;

/** Tries again, ever more slowly, while the failure is one that passes. */
export async function patiently(attempt, { untilReached = false } = {}) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      const unending = untilReached && error.status === 0;
      if (!error.passing || (tried >= TRIES && !unending)) throw error;
      await pause(250 * 2 ** Math.min(tried, TRIES - 1));
    }
  }
}

/** The key makes it safe to send again: the move is made once, however many replies are lost. */
export function sendMove(id, token, move, seq) {
  // Not randomUUID, which a page shared over plain HTTP does not have.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const send = () => request("POST", `games/${id}/moves`, { body: { move, seq }, token, headers });
  return patiently(send, { untilReached: true });
}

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
