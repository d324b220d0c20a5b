// A game from its deal, one move at a time.
import { html, useEffect, useState } from "../vendor/preact.js";
import { useKeys, useLoad } from "../lib/hooks.js";
import { IconButton } from "../ui/icons.js";

const PAGE = 100;
const PACE = 900; // milliseconds to a move

/** The first viewer's frame, with whatever more the others saw of each seat. */
function pooled([frame, ...others]) {
  const seen = ({ pieces }) => pieces.filter(({ kind }) => kind !== undefined).length;
  for (const other of others) {
    other.view.seats.forEach(({ zones, vars }, seat) => {
      const known = frame.view.seats[seat];
      known.vars = { ...vars, ...known.vars };
      for (const [name, zone] of Object.entries(zones))
        if (seen(zone) > seen(known.zones[name])) known.zones[name] = zone;
    });
  }
  return frame;
}

/** The server may cut a page short. */
async function pageOf(players, start, limit) {
  const pages = await Promise.all(players.map((player) => player.replay({ start, limit })));
  const length = Math.min(...pages.map(({ frames }) => frames.length));
  const frames = Array.from({ length }, (_, place) => pooled(pages.map(({ frames }) => frames[place])));
  return { total: pages[0].total, frames };
}

/** The frames' events, as a log. Where frames have yet to arrive, it says so. */
function logOf(frames) {
  return Array.from(frames).flatMap((frame, index) => {
    if (frame) return frame.events.map((event, place) => ({ ...event, seq: index, id: `${index}.${place}` }));
    const gap = { type: "gap", seq: index, id: `${index}`, data: {}, text: "Fetching the moves in between…" };
    return frames[index - 1] ? [gap] : [];
  });
}

/**
 * {frame, events, ...} for the move wanted, or for the last one shown while its page is on its way. It shows what
 * `players` saw between them, and is closed if that is null.
 */
export function useReplay(players) {
  const [wanted, setWanted] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [store, setStore] = useState(null);
  useEffect(() => {
    setStore(players && { frames: [], total: 1, shown: 0 });
    setWanted(0);
    setPlaying(false);
  }, [players?.map(({ token }) => `(${token})`).join()]);

  // The page with the move that is wanted comes first, and then those before it, which the log needs.
  const missing = (from) => (from > wanted ? null : store.frames[from] ? undefined : from);
  let start;
  if (store && players)
    for (let from = store.frames[wanted] ? 0 : wanted - (wanted % PAGE); start === undefined; from++)
      start = missing(from);
  const { error } = useLoad(async () => {
    if (start == null) return;
    const { total, frames } = await pageOf(players, start, PAGE - (start % PAGE));
    store.total = total;
    for (const frame of frames) store.frames[frame.index] = frame;
  }, [store, start]);

  if (store?.frames[wanted]) store.shown = wanted;
  const last = (store?.total ?? 1) - 1;
  useEffect(() => {
    if (!playing) return;
    if (wanted >= last) return setPlaying(false);
    const timer = setTimeout(() => setWanted(wanted + 1), PACE);
    return () => clearTimeout(timer);
  }, [playing, wanted]);

  const frame = players ? store?.frames[store.shown] : undefined;
  return {
    frame,
    error,
    events: frame && logOf(store.frames.slice(0, store.shown + 1)),
    loading: Boolean(players) && !error && (!frame || start !== null),
    wanted,
    last,
    playing,
    setPlaying,
    step: (by) => setWanted((index) => Math.max(0, Math.min(last, index + by))),
  };
}

export function ReplayControls({ replay, onClose }) {
  const { wanted, last, playing, setPlaying, step } = replay;
  useKeys({
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => step(-last),
    End: () => step(last),
    Escape: onClose,
  });
  return html`<div class="controls replay" role="group" aria-label="Replay">
    <p class="prompt" role="status" tabindex="-1">${wanted ? `Move ${wanted} of ${last}` : "The deal"}</p>
    <input type="range" aria-label="Move" min="0" max=${last} value=${wanted}
      onInput=${({ target }) => step(Number(target.value) - wanted)} />
    <span class="buttons">
      <${IconButton} icon="first" label="To the deal" disabled=${!wanted} onClick=${() => step(-last)} />
      <${IconButton} icon="back" label="Move before" data-repeats disabled=${!wanted} onClick=${() => step(-1)} />
      <${IconButton} class="primary" icon=${playing ? "pause" : "play"} label=${playing ? "Pause" : "Play"}
        onClick=${() => setPlaying(!playing)} />
      <${IconButton} icon="next" label="Next move" data-repeats disabled=${wanted === last} onClick=${() => step(1)} />
      <${IconButton} icon="last" label="To the end" disabled=${wanted === last} onClick=${() => step(last)} />
      <${IconButton} icon="close" label="Leave the replay" onClick=${onClose} />
    </span>
  </div>`;
}
