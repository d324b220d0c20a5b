// What the table reads from the log, which a view alone does not say.

const GLANCE = 8; // pieces

/** The `seq` of every change that has been taken back. */
export const undoneIn = (events) =>
  new Set(events.flatMap(({ type, data }) => (type === "undo" && data.seqs) || []));

export function standing(events) {
  const undone = undoneIn(events);
  return events.filter(({ seq }) => !undone.has(seq));
}

export const isDeal = ({ type }) => type === "start" || type === "deal_start" || type === "phase";

/** Since the cards were last dealt, or the phase began. */
const thisDeal = (events) => events.slice(Math.max(events.findLastIndex(isDeal), 0));

/** The events of the latest move, unless it ended a deal. */
export function latestMove(events) {
  const seq = events.findLast(({ type }) => type === "move")?.seq;
  const made = events.filter((event) => event.seq === seq);
  return made.some(({ type }) => type === "deal_start") ? [] : made;
}

/** The seat that each of these kinds came from, if they were the last to be played to this pile. */
export function playersOf(events, place, kinds) {
  const arrivals = events.filter(({ data }) => data.to?.zone === place.name).slice(-kinds.length);
  const known = kinds.length && kinds.every((kind, index) => String(arrivals[index]?.data.pieces) === kind);
  return known && !place.hint.sort ? arrivals.map(({ data }) => data.from.seat) : [];
}

/** {kinds, players, taker, seq} of what was last swept from a shared row to one player, such as a trick. */
export function lastSwept(events, place, since = thisDeal(events)) {
  const swept = since.findLast(({ data }) => data.from?.zone === place.name && data.to?.zone);
  if (!(swept?.data.pieces.length > 1)) return null;
  const kinds = swept.data.pieces.slice(-GLANCE);
  const players = playersOf(events.slice(0, events.indexOf(swept)), place, kinds);
  return { kinds, players, taker: swept.data.to.seat, seq: swept.seq };
}

/** {seat, kinds} for each time that these events showed pieces without moving them, as at a showdown. */
export const shownIn = (events) =>
  events
    .filter(({ type, data }) => type === "reveal" && data.pieces.length)
    .map(({ data }) => ({ seat: data.from?.seat, kinds: data.pieces }));

/** The kinds that have come to a player's row since their last move, unless that is all of it. */
export function received(events, place) {
  const since = events.findLastIndex(({ type, seat }) => type === "move" && seat === place.seat);
  const kinds = events
    .slice(Math.max(since, 0))
    .filter(({ data }) => data.to?.zone === place.name && data.to.seat === place.seat)
    .flatMap(({ data }) => data.pieces);
  return kinds.length < place.count ? kinds : [];
}

/** A turn can be missed long after the rule that cost it, so it is given that rule's name too. */
export function withCauses(events) {
  const skipped = new Map();
  return events.map((event) => {
    const { change, seats, house_rule, rule } = event.data;
    if (event.type === "order" && change === "skip")
      for (const seat of seats) skipped.set(seat, { house_rule, rule });
    return event.type === "missed_turn"
      ? { ...event, data: { ...skipped.get(event.seat), ...event.data } }
      : event;
  });
}

/** Where on the table an event happened: {zone, seat, cell, kind}. A move is where it first put a piece. */
export function whereabouts(event, next) {
  const { to, from, pieces } = (event.type === "move" && next?.seq === event.seq ? next : event).data;
  const end = [to, from].find((end) => end?.cell) ?? (to?.zone && to.seat == null ? to : null);
  return end && { zone: end.zone, seat: end.seat ?? null, cell: end.cell, kind: pieces?.[0] };
}
