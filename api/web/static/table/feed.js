// One viewer's live view and log. It reconnects by itself, and resumes after the last event that it has.
import { get, post } from "../lib/api.js";

/** Whether the log has caught up with the view, which can arrive before it. */
export const isTold = (view, events) => (events.at(-1)?.id ?? 0) >= view.last_event;

export class Feed {
  view = null;
  events = [];
  online = true;
  error = null; // only one that will not pass: the game is gone, or the token is no good

  #ticket = "";
  #source = null;
  #retry = null;
  #failures = 0;
  #attempt = 0;
  #notify = null;
  #notifying = null;

  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** Follows the game until the function that it returns is called. */
  follow(notify) {
    this.#notify = notify;
    // A phone that slept can hold a dead connection without noticing.
    const wake = () => document.hidden || this.#connect();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.#connect();
    return () => {
      removeEventListener("online", wake);
      document.removeEventListener("visibilitychange", wake);
      this.#disconnect();
      this.#notify = null;
    };
  }

  /** Replies and the stream race each other, so an older view is dropped. */
  accept(view) {
    if (this.view && view.seq < this.view.seq) return;
    this.view = view;
    this.#changed();
  }

  #changed() {
    // A whole log arrives as thousands of messages, and is drawn once.
    this.#notifying ??= setTimeout(() => {
      this.#notifying = null;
      this.#notify?.();
    }, 8);
  }

  #disconnect() {
    this.#attempt++;
    clearTimeout(this.#retry);
    this.#source?.close();
  }

  async #connect() {
    this.#disconnect();
    const attempt = this.#attempt;
    try {
      // EventSource never says why it failed, so ask in a way that does.
      if (this.#failures || !this.view) this.accept(await get(`games/${this.id}`, this.token));
      if (this.token) this.#ticket ||= (await post(`games/${this.id}/tickets`, undefined, this.token)).ticket;
    } catch (error) {
      if (attempt === this.#attempt) this.#failed(error);
      return;
    }
    if (attempt === this.#attempt) this.#listen();
  }

  #listen() {
    const query = new URLSearchParams({ after: this.events.at(-1)?.id ?? 0 });
    if (this.#ticket) query.set("ticket", this.#ticket);
    const source = (this.#source = new EventSource(`v1/games/${this.id}/stream?${query}`));
    source.addEventListener("view", ({ data }) => {
      this.#failures = 0;
      this.online = true;
      this.accept(JSON.parse(data));
    });
    source.addEventListener("event", ({ data }) => {
      this.events.push(JSON.parse(data));
      this.#changed();
    });
    source.addEventListener("deleted", () =>
      this.#failed(Object.assign(new Error("The host has closed this table."), { code: "unknown_game" })),
    );
    source.addEventListener("error", () => this.#failed({ passing: true }));
  }

  #failed(error) {
    this.#disconnect();
    this.#ticket = "";
    if (error.passing || error.status >= 500) {
      this.online = false;
      this.#retry = setTimeout(() => this.#connect(), Math.min(400 * 2 ** this.#failures++, 5000));
    } else {
      this.error = error;
    }
    this.#changed();
  }
}
