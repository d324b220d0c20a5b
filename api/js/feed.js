// One viewer's live view and log. It reconnects by itself, and resumes after the last event that it has.
import { ApiError, pause, unreachable } from "./http.js";

const SILENT_SECONDS = 45; // the server sends something every 15
const CLOSED = { code: "unknown_game", detail: "This table has been closed." };

/** Whether the log has caught up with the view. A move's reply can arrive before its events. */
export const isTold = (view, events) => (events.at(-1)?.id ?? 0) >= view.last_event;

export class Feed {
  view = null;
  events = [];
  presence = null;
  online = true;
  error = null; // only one that will not pass: the game is gone, or the token is no good

  #player;
  #moves;
  #connection = null;
  #failures = 0;
  #notify = null;
  #notifying = null;

  constructor(player, { moves } = {}) {
    this.#player = player;
    this.#moves = moves;
  }

  /**
   * Follows the game until the function that it returns is called, and can then be called again.
   * With `poll` it asks every so many milliseconds, and holds no connection.
   */
  follow(notify, { poll } = {}) {
    const following = new AbortController();
    const connect = () => {
      this.#connection?.abort();
      this.#connection = new AbortController();
      this.#keepUp(this.#connection.signal, poll);
    };
    // A phone that slept can hold a dead connection without noticing.
    const wake = () => document.hidden || this.error || connect();
    if (globalThis.document) {
      addEventListener("online", wake, following);
      document.addEventListener("visibilitychange", wake, following);
    }
    this.#notify = notify;
    connect();
    return () => {
      following.abort();
      this.#connection.abort();
      this.#notify = null;
    };
  }

  /** Takes the view in a reply. Replies and the stream race each other, so an older view is dropped. */
  accept(view) {
    if (this.view && view.seq < this.view.seq) return;
    const sameMoves = view.seq === this.view?.seq && "moves" in this.view && { moves: this.view.moves };
    this.view = { ...sameMoves, ...view };
    this.#changed();
  }

  #changed() {
    // A whole log arrives as thousands of messages, and is drawn once.
    this.#notifying ??= setTimeout(() => {
      this.#notifying = null;
      this.#notify?.(this);
    }, 8);
  }

  async #keepUp(stopped, poll) {
    while (!stopped.aborted) {
      try {
        await (poll ? this.#ask(stopped).then(() => pause(poll)) : this.#listen(stopped));
      } catch (error) {
        if (stopped.aborted) return;
        this.#changed();
        if (error instanceof ApiError && !error.passing && error.status < 500) {
          this.error = error;
          return;
        }
        this.online = false;
        await pause(Math.min(400 * 2 ** this.#failures++, 5000));
      }
    }
  }

  get #lastEvent() {
    return this.events.at(-1)?.id ?? 0;
  }

  /** Takes a view that is no older than `known` was, unless the server went back, as to a backup. */
  #arrived(view, known) {
    const wentBack = view.seq < known || view.last_event < this.#lastEvent;
    if (wentBack) Object.assign(this, { view: null, events: [] });
    else if (!this.online || JSON.stringify(view) !== JSON.stringify(this.view)) this.accept(view);
    this.#failures = 0;
    this.online = true;
    return !wentBack;
  }

  async #ask(signal) {
    const { server, path, token } = this.#player;
    const get = async (below, query) => {
      const reply = await server.request("GET", path + below, { token, query });
      signal.throwIfAborted();
      return reply;
    };
    const known = this.view?.seq ?? 0;
    const view = await get("", { moves: this.#moves });
    while (this.#lastEvent < view.last_event) {
      const { events } = await get("/events", {
        after: this.#lastEvent,
        limit: Math.min(view.last_event - this.#lastEvent, 5000),
      });
      if (!events.length) break;
      this.events.push(...events);
      this.#changed();
    }
    if (!this.#arrived(view, known)) return this.#ask(signal);
    const presence = await get("/presence");
    if (JSON.stringify(presence) !== JSON.stringify(this.presence)) this.#changed();
    this.presence = presence;
  }

  /** Returns only to be started afresh. */
  async #listen(stopped) {
    const { server, path, token } = this.#player;
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    stopped.addEventListener("abort", hangUp, connection);
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENT_SECONDS * 1000);
    };
    const known = this.view?.seq ?? 0;
    const query = { after: this.#lastEvent, moves: this.#moves, presence: true };
    try {
      heard();
      const response = await server.open("GET", `${path}/stream`, {
        token,
        query,
        signal: connection.signal,
      });
      for await (const [name, data] of framesOf(response, heard)) {
        stopped.throwIfAborted();
        if (name === "view" && !this.#arrived(data, known)) return;
        if (name === "event") this.events.push(data);
        if (name === "presence") this.presence = data;
        if (name === "deleted") throw new ApiError(404, CLOSED);
        if (name === "unseated") throw new ApiError(data.status, data);
        if (name !== "event") this.#changed(); // events are followed by the view that they lead to
      }
      throw unreachable();
    } finally {
      clearTimeout(silence);
      hangUp();
    }
  }
}

async function* framesOf(response, heard) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    heard();
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const frame = /(?:^|\n)event: (\w+)\ndata: ([^\n]*)/.exec(block);
      if (frame) yield [frame[1], JSON.parse(frame[2])];
    }
  }
}
