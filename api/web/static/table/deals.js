// The deals of a game that has several, whether as a match or as rounds of its phases.
import { useEffect, useState } from "../vendor/preact.js";

const USUAL_SCORES = ["total", "score", "points"];
const NEARBY_FRAMES = 9; // a player's resigning takes a frame too, and is no move

/** The var in which each player's running total is kept. */
function scoreVar(art) {
  const names = Object.entries(art.variant.vars)
    .filter(([, { per, type, seen_by }]) => per && type === "int" && seen_by === "all")
    .map(([name]) => name);
  return (
    names.find((name) => art.hint("vars", name).show === "score") ??
    USUAL_SCORES.find((name) => names.includes(name) && !art.hint("vars", name).show)
  );
}

/** {seq, round, moves} of each change that began a new round with a shuffle. */
function redeals(events) {
  const shuffled = new Set(events.filter(({ type }) => type === "shuffle").map(({ seq }) => seq));
  const found = [];
  let [round, moves] = [undefined, 0];
  for (const { type, seq, data } of events) {
    if (type === "move") moves++;
    if (type !== "phase") continue;
    if (data.round > round && shuffled.has(seq)) found.push({ seq, round: data.round, moves });
    round = data.round;
  }
  return found;
}

const gained = (totals, before) => totals?.map((total, seat) => total - (before?.[seat] ?? 0));

/**
 * {deals, totals}, or null for a game of one deal. Each finished deal is {seq, scores, winners}; `seq` is of the
 * change that ended it, and `scores` may be on their way.
 */
export function useDeals(art, player, view, events) {
  const [totalsAt, setTotalsAt] = useState({});
  const name = !view.match && scoreVar(art);
  const ends = name ? redeals(events) : [];
  const totalsIn = ({ seats }) => seats.map(({ vars }) => vars[name]);
  const keyOf = ({ moves, round }) => `${round}/${moves}`;

  // No event gives the totals as they were, but the replay does.
  useEffect(() => {
    for (const end of ends.filter((end) => end === ends.at(-1) || !totalsAt[keyOf(end)])) {
      const isIt = ({ events }) =>
        events.some(({ type, data }) => type === "phase" && data.round === end.round);
      player.replay({ start: end.moves, limit: NEARBY_FRAMES }).then(
        ({ frames }) => {
          const frame = frames.find(isIt);
          if (frame) setTotalsAt((known) => ({ ...known, [keyOf(end)]: totalsIn(frame.view) }));
        },
        () => {}, // the sheet has a gap, and is tried again after the next deal
      );
    }
  }, [ends.length, ends.at(-1)?.seq]);

  if (view.match) {
    const seqs = events.filter(({ type }) => type === "deal_end").map(({ seq }) => seq);
    const deals = view.match.results.map((result, place) => ({ ...result, seq: seqs[place] }));
    return { deals, totals: view.match.totals, match: view.match };
  }
  if (!ends.length) return null;
  const running = [...ends.map((end) => totalsAt[keyOf(end)]), ...(view.result ? [totalsIn(view)] : [])];
  const deals = running.map((totals, place) => ({
    seq: ends[place]?.seq,
    scores: place && !running[place - 1] ? undefined : gained(totals, running[place - 1]),
  }));
  return { deals, totals: totalsIn(view) };
}
