// One seat's legal moves at one moment, read a choice at a time.

const WHOLE_LIST = 2000; // with more moves than this, each choice is asked for as it comes

export const keyOf = (value) => JSON.stringify(value);
export const sameSet = (a, b) => keyOf(a.map(keyOf).sort()) === keyOf(b.map(keyOf).sort());
const distinct = (values) => [...new Map(values.map((value) => [keyOf(value), value])).values()];

export class MoveBook {
  #lists = []; // [partial, every move that extends it]
  #player;

  /** Given a view that brought its `moves`, it needs no request. */
  constructor(player, variant, view) {
    this.#player = player;
    this.variant = variant;
    if (view?.moves) {
      this.seq = view.seq;
      this.#lists.push([{}, view.moves]);
    }
  }

  /** Sets `seq` and `openings`: the first step of each action that is open. */
  async open() {
    const listed = this.#lists[0]?.[1].map(({ action }) => action);
    const { seq, values } = listed ? { seq: this.seq, values: distinct(listed) } : await this.#ask({});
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

  /** The verdict against a whole or partial move, or null if it is allowed. */
  async refusal(partial) {
    const verdict = await this.#player.refusal(partial);
    return verdict.refused ? verdict : null;
  }

  async #ask(partial) {
    const reply = await this.#player.moves({ partial, limit: WHOLE_LIST });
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
