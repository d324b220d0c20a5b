// Makes a game or a rematch, takes this device's seats, and goes to the table.
import { server } from "../lib/api.js";
import { rememberTable, tableOf } from "../lib/storage.js";
import { defaultName, tidyName } from "../lib/words.js";
import { USUAL_BOT } from "./seating.js";

const BOT_PAUSE = 0.9; // seconds: long enough to see what the last player did

/** One person here and bots for the rest, in as small a game as has an opponent. */
export function usualSeats({ min, max }, name = "") {
  const count = Math.max(min, Math.min(max, 2));
  return Array.from({ length: count }, (_, seat) => (seat ? { who: "bot" } : { who: "here", name }));
}

/** Each of `seats` is {who: "here" | "friend" | "bot", name, bot}; `extras` goes into the request as it is. */
export async function launch(variant, seats, extras) {
  const seated = (who) =>
    seats.map((entry, seat) => ({ ...entry, seat })).filter((entry) => entry.who === who);
  const here = seated("here").map(({ seat, name }) => ({ seat, name: tidyName(name) }));
  const invite = seated("friend").length > 0;
  const game = await server.createGame({
    variant: variant.id,
    players: seats.length,
    bots: Object.fromEntries(seated("bot").map(({ seat, bot }) => [seat, bot ?? USUAL_BOT])),
    bot_delay: BOT_PAUSE,
    names: Object.fromEntries(
      here.filter(({ name }) => name && !invite).map(({ seat, name }) => [seat, name]),
    ),
    invite,
    ...extras,
  });
  const { id, invitation } = game;
  rememberTable(id, { seats: game.seats, host: game.host_token, invitation, title: variant.title });
  for (const { seat, name } of invite ? here : []) {
    const joined = await server.join(id, { seat, invitation, name: name || defaultName(seat) });
    rememberTable(id, { seats: [joined] });
  }
  location.hash = `#/game/${id}`;
}

/** Takes this device's seats in the game after a finished one, which the first to ask opens. */
export async function playAgain(view) {
  const { host, tokens, title } = tableOf(view.id);
  let next = view.rematch;
  for (const token of [host, ...Object.values(tokens)].filter(Boolean)) {
    const { id, seats, host_token, invitation } = await server.player(view.id, token).rematch();
    rememberTable(id, {
      seats,
      title,
      ...(host_token && { host: host_token }),
      ...(invitation && { invitation }),
    });
    next = id;
    if (token === host && view.host_holds_seats) break;
  }
  location.hash = `#/game/${next}`;
}
