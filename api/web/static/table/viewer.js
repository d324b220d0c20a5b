// Whose eyes this device shows the game through, when it holds any number of seats.
import { useEffect, useReducer, useRef, useState } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { usePoll } from "../lib/tabs.js";

const PRIVATE = ["owner", "team", "others"];
const MOVES_WITH_A_VIEW = 500;

/** Whether one seat may know something that another may not. */
function hasSecrets(variant, feeds) {
  return (
    Object.values(variant.zones).some(({ seen_by }) => PRIVATE.includes(seen_by)) ||
    Object.values(variant.vars).some(({ seen_by }) => seen_by !== "all") ||
    Object.values(variant.actions).some(({ choices }) => choices.some(({ secret }) => secret)) ||
    variant.phases.some(({ simultaneous }) => simultaneous) ||
    feeds.some(({ events }) => events.some(({ type, data }) => type === "reveal" && data.to))
  );
}

/**
 * With several seats and secrets, the device is a spectator between turns: a hand is asked for only once its
 * owner has claimed the device, so it is never on the page by accident.
 */
function seatToShow(held, view, claim, secrets) {
  if (held.length < 2) return held[0] ?? null;
  if (!view || view.status === "waiting") return null;
  const awaited = held.filter((seat) => view.to_move.includes(seat));
  const claimed = held.includes(claim?.seat) ? claim.seat : undefined;
  if (claimed !== undefined && (claim.seq === view.seq || awaited.includes(claimed))) return claimed;
  return secrets ? null : (awaited[0] ?? claimed ?? held[0]);
}

export function useViewer(id, tokens, variant) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [eyes] = useState(() => new Map()); // {player, feed} by token
  const claim = useRef(null);
  const followed = useRef(null);
  const shown = useRef(null);
  const poll = usePoll();
  const held = Object.keys(tokens).map(Number);
  const feeds = [...eyes.values()].map(({ feed }) => feed);
  const secrets = held.length > 1 && hasSecrets(variant, feeds);

  // A feed that is taken up again still has the view that it was left with, until it hears from the server.
  const heard = followed.current?.feed.view;
  const newest = useRef(null);
  if (heard && heard !== followed.current.left) {
    // The server has gone back to a backup, so what the other seats were told may never have happened.
    if (heard.seq < newest.current?.seq)
      for (const [token, { feed }] of eyes) if (feed !== followed.current.feed) eyes.delete(token);
    newest.current = heard;
  }

  const seat = seatToShow(held, newest.current, claim.current, secrets);
  // Only a person claims a hand that is secret.
  if (seat !== claim.current?.seat)
    claim.current = seat === null || held.length < 2 ? null : { seat, seq: newest.current?.seq };

  const token = tokens[seat];
  if (!eyes.has(token)) {
    const player = server.player(id, token);
    eyes.set(token, { player, feed: player.feed({ moves: token && MOVES_WITH_A_VIEW }) });
  }
  const { player, feed } = eyes.get(token);
  if (followed.current?.feed !== feed) followed.current = { feed, left: feed.view };
  useEffect(() => feed.follow(redraw, { poll }), [feed, poll]);

  // Until the new viewer's feed has caught up, the table stays as it was.
  const settled = Boolean(feed.view) && feed.view.seq === newest.current?.seq;
  if (settled) shown.current = { view: feed.view, events: feed.events };
  return {
    player,
    feed,
    seat,
    held,
    secrets,
    settled,
    ...shown.current,
    claim(wanted) {
      claim.current = wanted === null ? null : { seat: wanted, seq: newest.current.seq };
      redraw();
    },
  };
}
