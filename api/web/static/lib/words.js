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

/** The server's sentences say "Seat 2". */
export const withNames = (text, seats) =>
  text.replace(/\b[Ss]eat (\d+)\b/g, (written, number) => (seats[number] ? nameOf(seats[number]) : written));

export const classes = (...names) => names.filter(Boolean).join(" ");
