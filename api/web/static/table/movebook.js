// One seat's legal moves at one moment, read a choice at a time.
import { get, patiently } from "../lib/api.js";

const WHOLE_LIST = 2000; // with more moves than this, each choice is asked for as it comes

export const keyOf = (value) => JSON.stringify(value);
export const sameSet = (a, b) => keyOf(a.map(keyOf).sort()) === keyOf(b.map(keyOf).sort());
const distinct = (values) => [...new Map(values.map((value) => [keyOf(value), value])).values()];

export class MoveBook {
  #lists = []; // [partial, every move that extends it]

  constructor(variant, id, token) {
    Object.assign(this, { variant, id, token });
  }

  /** Sets `seq` and `openings`: the first step of each action that is open. */
  async open() {
    const { seq, values } = await this.#ask({});
    this.seq = seq;
    this.openings = await Promise.all(values.map((action) => this.step({ action })));
    return this;
  }

  /** {partial, choice, values, moves}. `choice` is null for a whole move, and `moves` if too many. */
  async step(partial) {
    const choices = this.variant.actions[partial.action].choices;
    const known = this.#lists.find(([start]) => this.#extends(partial, start));
    if (!known) {
      const { choice, values, moves } = await this.#ask(partial);
      if (!moves.length)
        return { partial, choice: choices.find(({ id }) => id === choice) ?? null, values, moves: null };
      return this.step(partial);
    }
    const moves = known[1].filter((move) => this.#extends(move, partial));
    const choice = choices.find(({ id }) => !(id in partial) && moves.some((move) => id in move)) ?? null;
    const values = choice ? distinct(moves.map((move) => move[choice.id] ?? (choice.set ? [] : null))) : [];
    return { partial, choice, values, moves };
  }

  /** The rule's words against a whole or partial move, or null if it is allowed. */
  async refusal(partial) {
    const query = new URLSearchParams({ partial: keyOf(partial) });
    return (await get(`games/${this.id}/refusal?${query}`, this.token)).detail;
  }

  async #ask(partial) {
    const query = new URLSearchParams({ partial: keyOf(partial), limit: WHOLE_LIST });
    const reply = await patiently(() => get(`games/${this.id}/moves?${query}`, this.token));
    if (reply.moves.length) this.#lists.push([partial, reply.moves]);
    return reply;
  }

  #extends(move, partial) {
    const choices = this.variant.actions[move.action].choices;
    return Object.entries(partial).every(([id, value]) =>
      choices.find((choice) => choice.id === id)?.set
        ? sameSet(move[id] ?? [], value)
        : keyOf(move[id] ?? null) === keyOf(value),
    );
  }
}
