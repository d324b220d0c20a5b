import type { components, operations } from "./schema.js";

export type { components, operations, paths } from "./schema.js";
export type Schemas = components["schemas"];
export type View = Schemas["View"];
export type Event = Schemas["Event"];
export type Message = Schemas["Message"];
export type Value = Schemas["Value"];
export type Variant = Schemas["Variant"];
export type Problem = Schemas["Problem"];
export type ChoiceValue = Schemas["ChoiceValue"];
export type Move = Schemas["MakeMove"]["move"];
export type PartialMove = { [choice: string]: ChoiceValue };

type Query = Record<string, unknown>;
type QueryOf<Name extends keyof operations> = operations[Name]["parameters"]["query"];

export interface RequestOptions {
  token?: string;
  query?: Query;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface PostOptions extends RequestOptions {
  /** Sends an Idempotency-Key, and retries: a few times, or for as long as the server is out of reach. */
  once?: boolean | "until-reached";
}

/** A refusal. */
export class ApiError extends Error {
  constructor(status: number, problem?: Partial<Problem>);
  /** 0 when the server could not be reached. */
  status: number;
  code: string | undefined;
  /** The whole reply. */
  problem: Partial<Problem>;
  problems: Schemas["RuleProblem"][];
  /** Whether the same request may work in a moment. */
  get passing(): boolean;
}

/** One server. Paths are below /v1/. */
export class Turnout {
  constructor(url?: string, options?: { apiKey?: string | (() => string | undefined) });
  /** Unix seconds by the server's clock, which is the one that deadlines use. */
  now(): number;
  url(path: string, query?: Query): string;
  get<Reply = unknown>(path: string, options?: RequestOptions): Promise<Reply>;
  post<Reply = unknown>(path: string, body?: unknown, options?: PostOptions): Promise<Reply>;
  delete<Reply = unknown>(path: string, options?: RequestOptions): Promise<Reply>;
  createGame(body: Schemas["NewGame"]): Promise<Schemas["Created"]>;
  join(id: string, body: Schemas["Join"]): Promise<Schemas["Joined"]>;
  reclaim(id: string, code: string): Promise<Schemas["Joined"]>;
  player(id: string, token?: string | null): Player;
}

/** One caller at one game: a seat, the host or a spectator. Paths are below the game's. */
export class Player {
  constructor(server: Turnout, id: string, token?: string | null);
  readonly server: Turnout;
  readonly id: string;
  readonly token: string | null | undefined;
  get<Reply = unknown>(path: string, query?: Query): Promise<Reply>;
  post<Reply = unknown>(path: string, body?: unknown, options?: PostOptions): Promise<Reply>;

  view(query?: QueryOf<"get_view">): Promise<View>;
  moves(query?: { partial?: PartialMove; limit?: number }): Promise<Schemas["Moves"]>;
  refusal(partial: PartialMove): Promise<Schemas["Verdict"]>;
  rules(): Promise<Variant>;
  record(): Promise<Schemas["Record"]>;
  replay(query?: QueryOf<"get_replay">): Promise<Schemas["Replay"]>;
  presence(): Promise<Schemas["Presence"]>;
  invitation(): Promise<string>;

  play(move: Move, seq?: number, query?: QueryOf<"make_move">): Promise<View>;
  resign(): Promise<View>;
  askToUndo(): Promise<View>;
  answerUndo(agree: boolean): Promise<View>;
  rematch(): Promise<Schemas["Rematch"]>;
  handover(): Promise<Schemas["Handover"]>;

  seatBot(seat: number, bot?: string): Promise<View>;
  /** With null, starts with those who came. */
  start(bot?: string | null): Promise<View>;
  freeSeat(seat: number, query?: { bot?: string }): Promise<View>;
  leave(seat: number, query?: { bot?: string }): Promise<View>;
  close(): Promise<unknown>;

  /** An address for `EventSource`, with a ticket in place of the token. */
  streamUrl(query?: Omit<NonNullable<QueryOf<"stream_events">>, "ticket">): Promise<string>;
  feed(options?: { moves?: number }): Feed;
  moveBook(variant: Variant, view?: View | null): MoveBook;
}

/** One viewer's live view and log. */
export class Feed {
  constructor(player: Player, options?: { moves?: number });
  view: View | null;
  events: Event[];
  presence: Schemas["Presence"] | null;
  online: boolean;
  /** Only one that will not pass: the game is gone, or the token is no good. */
  error: ApiError | null;
  /** Gives the function that stops it. With `poll` it asks every so many milliseconds. */
  follow(notify: (feed: Feed) => void, options?: { poll?: number }): () => void;
  /** Takes the view in a reply, unless it has a newer one. */
  accept(view: View): void;
}

export interface Step {
  partial: Move;
  /** The next choice; null when the move is whole. */
  choice: Schemas["Choice"] | null;
  values: ChoiceValue[];
  /** Every move that extends `partial`; null if there are too many. */
  moves: Move[] | null;
}

/** One seat's legal moves at one moment, read a choice at a time. */
export class MoveBook {
  constructor(player: Player, variant: Variant, view?: View | null);
  readonly variant: Variant;
  seq: number;
  /** The first step of each action that is open. */
  openings: Step[];
  open(): Promise<this>;
  step(partial: Move): Promise<Step>;
  /** Null if the whole or partial move is allowed. */
  refusal(partial: Move): Promise<Schemas["Verdict"] | null>;
}

/** For each type of value that the client words itself. To give nothing is to keep the server's words. */
export type Words = {
  [Each in Value as Each["type"]]?: (value: Each["value"], whole: Each) => string | null | undefined;
};

export function say(message: Message, words?: Words, templates?: Record<string, string>): string;
export function parts(message: Message, template?: string): (string | Value)[];
export function isTold(view: View, events: Event[]): boolean;
export function patiently<T>(attempt: () => Promise<T>, options?: { untilReached?: boolean }): Promise<T>;
export function keyOf(value: unknown): string;
export function sameSet(one: unknown[], other: unknown[]): boolean;
