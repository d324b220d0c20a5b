// Whose eyes this device shows the game through, when it holds any number of seats.
import { useEffect, useReducer, useRef, useState } from "../vendor/preact.js";
import { Feed } from "./feed.js";

const PRIVATE = ["owner", "team", "others"];

/** Whether one seat may know something that another may not. */
function hasSecrets(variant, feeds) {
  return (
    Object.values(variant.zones).some(({ seen_by }) => PRIVATE.includes(seen_by)) ||
    Object.values(variant.vars).some(({ seen_by }) => seen_by !== "all") ||
    Object.values(variant.actions).some(({ choices }) => choices.some(({ secret }) => secret)) ||
    variant.phases.some(({ simultaneous }) => simultaneous) ||
    feeds.some(({ events }) => events.some(({ type }) => type === "reveal"))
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
  if (claim && (claim.seq === view.seq || awaited.includes(claim.seat))) return claim.seat;
  return secrets ? null : (awaited[0] ?? claim?.seat ?? held[0]);
}

export function useViewer(id, tokens, variant) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [feeds] = useState(() => new Map());
  const claim = useRef(null);
  const shown = useRef(null);
  const held = Object.keys(tokens).map(Number);
  const secrets = held.length > 1 && hasSecrets(variant, [...feeds.values()]);
  const views = [...feeds.values()].map(({ view }) => view).filter(Boolean);
  const newest = views.sort((a, b) => b.seq - a.seq)[0];
  const seat = seatToShow(held, newest, claim.current, secrets);
  if (seat !== claim.current?.seat) claim.current = seat === null ? null : { seat, seq: newest?.seq };

  const token = tokens[seat];
  if (!feeds.has(token)) feeds.set(token, new Feed(id, token));
  const feed = feeds.get(token);
  useEffect(() => feed.follow(redraw), [feed]);

  // Until the new viewer's feed has caught up, the table stays as it was.
  const settled = Boolean(feed.view) && feed.view.seq === newest.seq;
  if (settled) shown.current = feed;
  return {
    feed,
    seat,
    held,
    secrets,
    settled,
    view: shown.current?.view,
    events: shown.current?.events,
    claim(wanted) {
      claim.current = wanted === null ? null : { seat: wanted, seq: newest.seq };
      redraw();
    },
  };
}
