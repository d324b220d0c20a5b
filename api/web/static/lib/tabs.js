// A browser keeps at most six connections to a server, and a stream holds one for as long as it is open.
// So only the tabs that were used last stream, and the others ask now and then.
import { useEffect, useState } from "../vendor/preact.js";

const STREAMS = 3;
const POLL = { inSight: 1500, hidden: 5000 }; // milliseconds

/** The pause between this tab's requests for news, or undefined if it may stream. */
export function usePoll() {
  const [poll, setPoll] = useState(document.hidden ? POLL.hidden : undefined);
  useEffect(() => {
    const channel = new BroadcastChannel("turnout.streams");
    const leaving = new AbortController();
    const me = Math.random();
    const usedSince = new Set();
    const decide = () =>
      setPoll(document.hidden ? POLL.hidden : usedSince.size < STREAMS ? undefined : POLL.inSight);
    function used() {
      if (!document.hidden) channel.postMessage(me);
      usedSince.clear();
      decide();
    }
    channel.onmessage = ({ data }) => decide(usedSince.add(data));
    for (const type of ["focus", "pointerdown", "visibilitychange"]) addEventListener(type, used, leaving);
    used();
    return () => {
      leaving.abort();
      channel.close();
    };
  }, []);
  return poll;
}
