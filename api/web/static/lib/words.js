// Names and sentences for people.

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

const ORDINALS = ["first", "second", "third", "fourth"];

/** Sentences from the server count seats from 0, which players never see. */
export const withNames = (text, seats = []) =>
  text
    .replace(/\bseat ([0-3])\b/g, (_, number) => `the ${ORDINALS[number]} seat`)
    .replace(/\bSeat (\d+)\b/g, (_, number) => nameOf(seats[number] ?? { seat: Number(number) }));

export const classes = (...names) => names.filter(Boolean).join(" ");
