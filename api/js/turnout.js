// One server, and the requests that need no token.
import { ApiError, newKey, patiently, unreachable } from "./http.js";
import { Player } from "./player.js";

const REPLY_SECONDS = 60; // a connection that died silently would otherwise be waited on for ever

export class Turnout {
  #root;
  #apiKey;
  #ahead = 0;

  /** With no `url`, addresses are relative to the page, so they also work under a proxy's prefix. */
  constructor(url = "", { apiKey } = {}) {
    this.#root = `${url}${url && !url.endsWith("/") ? "/" : ""}v1/`;
    this.#apiKey = typeof apiKey === "function" ? apiKey : () => apiKey;
  }

  /** Unix seconds by the server's clock, which is the one that deadlines use. */
  now() {
    return Date.now() / 1000 + this.#ahead;
  }

  /** The address of a path below /v1/. An object in the query is sent as JSON. */
  url(path, query = {}) {
    const given = Object.entries(query).filter(([, value]) => value != null);
    const spelt = given.map(([name, value]) => [
      name,
      typeof value === "object" ? JSON.stringify(value) : value,
    ]);
    return `${this.#root}${path}${given.length ? `?${new URLSearchParams(spelt)}` : ""}`;
  }

  get(path, options) {
    return patiently(() => this.request("GET", path, options));
  }

  /** With `once`, it is sent until it is answered, and is carried out once however many replies are lost. */
  post(path, body, { once, ...options } = {}) {
    const headers = { ...(once && { "Idempotency-Key": newKey() }), ...options.headers };
    const send = () => this.request("POST", path, { ...options, body, headers });
    return once ? patiently(send, { untilReached: once === "until-reached" }) : send();
  }

  delete(path, options) {
    return this.request("DELETE", path, options);
  }

  createGame(body) {
    return this.post("games", body, { once: true });
  }

  join(id, body) {
    return this.post(`games/${encodeURIComponent(id)}/join`, body, { once: true });
  }

  /** Takes over a seat, with the code that `handover` gave on the device that has it. */
  reclaim(id, code) {
    return this.post(`games/${encodeURIComponent(id)}/reclaim`, { code }, { once: true });
  }

  /** A seat, the host, or with no token a spectator. */
  player(id, token) {
    return new Player(this, id, token);
  }

  /** One attempt. Gives the reply's JSON. */
  async request(method, path, options) {
    const response = await this.open(method, path, {
      signal: AbortSignal.timeout(REPLY_SECONDS * 1000),
      ...options,
    });
    return jsonOf(response);
  }

  /** One attempt. Gives the response with its body unread. */
  async open(method, path, { token, query, body, headers, signal } = {}) {
    const key = this.#apiKey();
    const response = await fetch(this.url(path, query), {
      method,
      signal,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { "X-API-Key": key }),
        ...headers,
      },
    }).catch(() => Promise.reject(unreachable()));
    // A reply that may have come from a cache has an old time on it.
    const time =
      response.headers.get("Cache-Control") === "no-store" && response.headers.get("X-Server-Time");
    if (time) this.#ahead = Number(time) - Date.now() / 1000;
    if (response.ok) return response;
    const error = new ApiError(response.status, await jsonOf(response));
    throw Object.assign(error, { retryAfter: Number(response.headers.get("Retry-After")) || 0 });
  }
}

async function jsonOf(response) {
  const text = await response.text().catch(() => Promise.reject(unreachable()));
  return text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
}
