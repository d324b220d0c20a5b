// Makes a game, takes this device's seats, and goes to the table.
import { post } from "../lib/api.js";
import { rememberTable } from "../lib/storage.js";
import { defaultName } from "../lib/words.js";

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
  const here = seated("here").map(({ seat, name }) => ({ seat, name: name?.trim() }));
  const invite = seated("friend").length > 0;
  const game = await post("games", {
    variant: variant.id,
    players: seats.length,
    bots: Object.fromEntries(seated("bot").map(({ seat, bot }) => [seat, bot ?? "random"])),
    bot_delay: BOT_PAUSE,
    names: Object.fromEntries(
      here.filter(({ name }) => name && !invite).map(({ seat, name }) => [seat, name]),
    ),
    invite,
    undo: "always",
    ...extras,
  });
  const { id, invitation } = game;
  rememberTable(id, { seats: game.seats, host: game.host_token, invitation, title: variant.title });
  for (const { seat, name } of invite ? here : []) {
    const joined = await post(`games/${id}/join`, { seat, invitation, name: name || defaultName(seat) });
    rememberTable(id, { seats: [joined] });
  }
  location.hash = `#/game/${id}`;
}
