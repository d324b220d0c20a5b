// Plays a game through types generated from the spec. It compiles only if the spec describes what it uses.
import createClient from "openapi-fetch";
import type { components, paths } from "./turnout.js";

declare const process: { argv: string[] };
type View = components["schemas"]["View"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function must<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const body = { variant: "rivers-roads-rails", players: 2, seed: 7, options: { hand_size: 5 } };
const game = must(await api.POST("/v1/games", { body }));
const params = { path: { id: game.id } };
const as = (seat: number) => ({ params, headers: { Authorization: `Bearer ${game.seats[seat].token}` } });

const noSuchTile = { action: "place", piece: "unicorn", cell: [9, 9], rotation: 0 };
const { error } = await api.POST("/v1/games/{id}/moves", { ...as(0), body: { move: noSuchTile } });
if (error?.code === "illegal_move") console.log(`refused by ${error.rule}`);

let view: View = must(await api.GET("/v1/games/{id}", { params }));
while (view.result === null) {
  const seat = as(view.to_move[0]);
  const { moves, seq } = must(await api.GET("/v1/games/{id}/moves", seat));
  view = must(await api.POST("/v1/games/{id}/moves", { ...seat, body: { move: moves[0], seq } }));
}
console.log(`${view.status} after ${view.seq} moves`);

export function mistakesDoNotCompile() {
  // @ts-expect-error players is a number
  api.POST("/v1/games", { body: { variant: "hearts", players: "four" } });
  // @ts-expect-error a move has an action
  api.POST("/v1/games/{id}/moves", { params, body: { move: {} } });
}
