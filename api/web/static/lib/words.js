// Names and sentences for people.
import { say } from "../client/index.js";

/** `hand_size` as "Hand size". */
export function spoken(id) {
  const words = String(id).replace(/[_-]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const playerRange = ({ min, max }) => (min === max ? counted(min, "player") : `${min}–${max} players`);

export const defaultName = (seat, bot) => `${bot ? "Robot" : "Player"} ${seat + 1}`;

export const nameOf = (seat) => seat.name ?? defaultName(seat.seat, seat.bot);

/** A name as the server takes it: one line, with nothing unseen at either end. It may be empty. */
export const tidyName = (name = "") => name.replace(/[\p{Cc}\p{Cs}\s\u200b]+/gu, " ").trim();

export const seatName = (seats, seat) => nameOf(seats?.[seat] ?? { seat });

/** A server's refusal with the players' names in it, or any other error's own words. */
export const wordsOf = (error, seats) =>
  error.problem?.message
    ? say(error.problem.message, { seat: (seat) => seatName(seats, seat) })
    : error.message;

/** For prose that comes with no `message`, such as a rulebook's. Players never see that seats count from 0. */
export const withNames = (text) =>
  (text ?? "").replace(
    /\b([Ss])eat (\d+)\b/g,
    (_, s, seat) => defaultName(+seat) + (s === "s" ? "'s seat" : ""),
  );

export const duration = (seconds) =>
  seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");

export const classes = (...names) => names.filter(Boolean).join(" ");

export const waitingFor = ({ to_move, seats }) =>
  `Waiting for ${listed(to_move.map((seat) => (seats[seat].taken === false ? "a new player" : nameOf(seats[seat]))))}`;

export function headline({ result: { winners }, seats }) {
  if (!winners.length) return "Nobody wins";
  if (winners.length === seats.length && seats.length > 1) return "Everybody wins!";
  return `${listed(winners.map((seat) => nameOf(seats[seat])))} ${winners.length > 1 ? "win" : "wins"}!`;
}
