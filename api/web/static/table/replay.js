// A game from its deal, one move at a time, as this viewer saw it.
import { html, useEffect, useState } from "../vendor/preact.js";
import { get, patiently } from "../lib/api.js";
import { useKeys, useLoad } from "../lib/hooks.js";
import { IconButton } from "../ui/icons.js";

const PAGE = 100;
const PACE = 900; // milliseconds to a move

/** {frame, events, ...} for the move wanted, or for the last one shown while its page is on its way. */
export function useReplay(feed, open) {
  const [wanted, setWanted] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [store, setStore] = useState(null);
  useEffect(() => {
    setStore(open ? { pages: new Map(), frames: [], total: 1, shown: 0 } : null);
    setWanted(0);
    setPlaying(false);
  }, [open, feed]);

  const start = wanted - (wanted % PAGE);
  const { error } = useLoad(async () => {
    if (!store) return;
    if (!store.pages.has(start)) {
      store.pages.set(
        start,
        patiently(() => get(`games/${feed.id}/replay?start=${start}&limit=${PAGE}`, feed.token)),
      );
    }
    const { total, frames } = await store.pages.get(start);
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

  const frame = open ? store?.frames[store.shown] : undefined;
  const told = ({ index, events }) =>
    events.map((event, place) => ({ ...event, seq: index, id: `${index}.${place}` }));
  return {
    frame,
    error,
    events: frame && store.frames.slice(0, store.shown + 1).flatMap(told),
    wanted,
    last,
    playing,
    setPlaying,
    go: (index) => setWanted(Math.max(0, Math.min(last, index))),
  };
}

export function ReplayControls({ replay, onClose }) {
  const { wanted, last, playing, setPlaying, go } = replay;
  useKeys({ ArrowLeft: () => go(wanted - 1), ArrowRight: () => go(wanted + 1), Escape: onClose });
  return html`<div class="controls replay" role="group" aria-label="Replay">
    <p class="prompt" role="status">${wanted ? `Move ${wanted} of ${last}` : "The deal"}</p>
    <input type="range" aria-label="Move" min="0" max=${last} value=${wanted}
      onInput=${({ target }) => go(Number(target.value))} />
    <span class="buttons">
      <${IconButton} icon="first" label="To the deal" disabled=${!wanted} onClick=${() => go(0)} />
      <${IconButton} icon="back" label="Move before" disabled=${!wanted} onClick=${() => go(wanted - 1)} />
      <${IconButton} class="primary" icon=${playing ? "pause" : "play"} label=${playing ? "Pause" : "Play"}
        onClick=${() => setPlaying(!playing)} />
      <${IconButton} icon="next" label="Next move" disabled=${wanted === last}
        onClick=${() => go(wanted + 1)} />
      <${IconButton} icon="last" label="To the end" disabled=${wanted === last} onClick=${() => go(last)} />
      <${IconButton} icon="close" label="Leave the replay" onClick=${onClose} />
    </span>
  </div>`;
}
