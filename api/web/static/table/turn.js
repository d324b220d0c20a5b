// Making a move: what can be tapped, what has been chosen so far, and sending it.
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { isTold, keyOf } from "../client/index.js";
import { settings, useStored } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { batchOf, carriedOver, stepsFrom } from "./draft.js";
import { chosen, homesOf, isLaid, suits } from "./places.js";

const AUTOMATIC_PAUSE = 1400; // milliseconds: long enough to see that there was no other move

/** A notice is a refusal, with the `message` and `house_rule` that the server gave, or only a `text`. */
export const noticeOf = (error) =>
  error.code === "stale_seq"
    ? { text: "Somebody else moved first. Have another look." }
    : { ...error.problem, text: error.message };

export function useTurn({ art, viewer, places, active }) {
  const { variant } = art;
  const { player, feed, view, events } = viewer;
  const { autoPass } = useStored(settings);
  const [state, setState] = useState({}); // {player, book, draft, sending}
  const { book, draft, sending } = state.player === player ? state : {};
  const [asking, setAsking] = useState(false);
  const [early, setEarly] = useState(null);
  const [notice, setNotice] = useState(null);
  const [reloads, setReloads] = useState(0);
  const latest = useRef();
  const working = useRef(null);
  const explaining = useRef(null);
  const change = (changes) => setState((now) => (now.player === player ? { ...now, ...changes } : now));
  const setDraft = (draft) => change({ draft });
  latest.current = draft;

  function tell(next) {
    explaining.current = null;
    setNotice(next);
  }

  const awaited = view.to_move.includes(view.you);
  const mayInterrupt = Object.values(variant.actions).some(({ by }) => by !== "current");
  const inPlay = active && view.you !== null && view.status === "playing" && !view.seats[view.you].conceded;
  const wanted = inPlay && (awaited || mayInterrupt);
  // A move on its way stays on the table as it was made, until the server has answered.
  useEffect(() => {
    if (sending) return;
    if (!wanted) return setState({});
    let current = true;
    (async () => {
      const fresh = await player.moveBook(variant, feed.view).open();
      const before = latest.current;
      const kept = await carriedOver(before, fresh);
      if (current)
        setState((now) =>
          now.sending && now.player === player
            ? now
            : { player, book: fresh, draft: before === latest.current ? kept : null },
        );
    })().catch((error) => {
      if (!current) return;
      setEarly(null);
      tell(noticeOf(error));
    });
    return () => (current = false);
  }, [player, view.seq, wanted, Boolean(sending), reloads, feed.online]);
  useEffect(() => {
    tell(null);
    setEarly(null);
  }, [player, view.turn, feed.online, active]);

  const ready = Boolean(book && (wanted || sending));
  const loading = wanted && !sending && !(book?.seq >= view.seq);
  const openings = ready ? book.openings : [];
  const batch = sending?.batch ?? batchOf(art, view, openings);
  const picks = (batch && draft?.picks) || [];
  const trail = (ready && draft?.trail) || [];
  const step = trail.at(-1);
  const pointed = (offer) => homesOf(offer, places, view);

  /** One thing at a time, so that a double tap is one tap. */
  async function attempt(work) {
    if (working.current === player) return;
    working.current = player;
    setAsking(true);
    tell(null);
    try {
      await work();
    } catch (error) {
      tell(noticeOf(error));
      change({ book: null, draft: null, sending: null });
      setReloads((count) => count + 1);
    } finally {
      working.current = null;
      setAsking(false);
    }
  }

  /** Several moves stop early if the game has moved on, as under rules that want fewer than the hint says. */
  async function send(moves, shown = draft) {
    change({ draft: shown, sending: { batch } });
    let seq = book.seq;
    for (const move of moves) {
      const after = await player.play(move, seq);
      feed.accept(after);
      seq = after.seq;
      if (after.phase !== view.phase || !after.to_move.includes(view.you)) break;
    }
    change({ book: null, draft: null, sending: null });
  }

  async function proceed(trail, { spot, careful }) {
    const { choice, partial } = trail.at(-1);
    const next = { trail, spot, turns: 0 };
    if (choice || careful || art.hint("actions", partial.action).confirm) setDraft(next);
    else await send([partial], next);
  }

  /** Answers a step, which is an opening or one of the trail. */
  const answer = (offer, value, { spot = draft?.spot, careful = false } = {}) =>
    attempt(async () => {
      const before = trail.slice(0, Math.max(trail.indexOf(offer), 0));
      const steps = await stepsFrom(book, { ...offer.partial, [offer.choice.id]: value });
      await proceed([...before, offer, ...steps], { spot, careful });
    });

  /** It holds nothing up: a player who has seen the mistake may go on, and then the words are not needed. */
  async function explain(partial) {
    tell(null);
    explaining.current = partial;
    const why = await player
      .refusal(partial)
      .then((verdict) => verdict.refused && { ...verdict, text: verdict.detail }, noticeOf);
    if (why && explaining.current === partial) tell(why);
  }

  // The step being answered has first call on a tap, then those before it, so that a choice can be changed.
  const offers = [...trail.toReversed(), ...openings.filter((opening) => opening !== trail[0])].filter(
    ({ choice }) => choice,
  );
  const homes = new Map(offers.map((offer) => [offer, pointed(offer).map(({ key }) => key)]));
  const keys = new Map(offers.map((offer) => [offer, new Set(offer.values.map(keyOf))]));
  // Once a move is begun, the board answers only to that move.
  const isUnderWay = (offer) => !step || offer.partial.action === step.partial.action;
  const offersIn = (place) => offers.filter((offer) => homes.get(offer).includes(place.key));
  const offersAt = (place, value) => offersIn(place).filter((offer) => keys.get(offer).has(keyOf(value)));

  const cell = step && chosen(variant, step.partial, "cell");
  const turning = Boolean(step?.choice?.type === "rotation" && cell);
  const rotation = turning
    ? step.values[draft.turns % step.values.length]
    : step && chosen(variant, step.partial, "rotation");
  const confirming = !sending && (turning || step?.choice === null || picks.length === batch?.count);

  function confirm() {
    if (turning) return answer(step, rotation);
    const picked = ({ value }) => ({ ...batch.opening.partial, [batch.opening.choice.id]: value });
    return attempt(() => send(batch ? picks.map(picked) : [step.partial]));
  }

  function cancel() {
    if (!sending) setDraft(null);
    setEarly(null);
    tell(null);
  }

  function pick(value, spot) {
    const others = picks.filter((entry) => entry.spot !== spot);
    if (others.length === batch.count)
      return tell({ text: `You have picked ${counted(batch.count, variant.noun)}. Tap one to put it back.` });
    const next = others.length < picks.length ? others : [...picks, { value, spot }];
    tell(null);
    setDraft(next.length ? { picks: next, action: batch.opening.partial.action } : null);
  }

  /** Says why a tap meant nothing. */
  function refuse(place, value) {
    const actions = Object.entries(variant.actions).map(([action, { choices }]) => ({
      partial: { action },
      choice: choices[0],
    }));
    const leadsHere = ({ partial, choice }) =>
      choice?.type === "piece" &&
      variant.actions[partial.action].choices.some((later) => suits(place, later, view.you));
    if (place.layout === "grid" && !isLaid(place, value) && !step) {
      if (openings.some(leadsHere))
        return tell({ text: `Pick a ${variant.noun} first, and then a space for it.` });
      if (actions.some(leadsHere)) return explain(actions.find(leadsHere).partial);
    }
    const meant = [...trail.toReversed(), ...openings, ...actions].find(({ choice }) =>
      suits(place, choice, view.you),
    );
    if (meant) explain({ ...meant.partial, [meant.choice.id]: value });
  }

  function tap(place, value, spot) {
    if (!inPlay || sending) return;
    if (loading) return setEarly({ turn: view.turn, spot, again: (now) => now.tap(place, value, spot) });
    const isCell = place.layout === "grid";
    const found = offersAt(place, value).filter((offer) => !isCell || isUnderWay(offer));
    if (batch && found.length) return pick(value, spot);
    if (isCell && confirming && keyOf(cell) === keyOf(value)) return confirm();
    if (spot && spot === draft?.spot && found[0] !== step) return cancel();
    // Tapping a piece that lies on the board is easily done by accident.
    const careful = isCell && isLaid(place, value);
    if (found.length > 1 && found.every((offer) => openings.includes(offer)))
      return setDraft({ rivals: found, value, spot, careful });
    return found.length ? answer(found[0], value, { spot, careful }) : refuse(place, value);
  }

  const begin = (opening) => attempt(() => proceed([opening], {}));

  /** A tap on the pile that stands for an action. */
  function tapAction(action) {
    if (sending) return;
    if (loading) return setEarly({ turn: view.turn, again: (now) => now.tapAction(action) });
    const opening = openings.find(({ partial }) => partial.action === action);
    return opening ? begin(opening) : explain({ action });
  }

  // Pieces can be in sight before their moves have arrived. A tap in between is kept until they have.
  useEffect(() => {
    if (!early || loading) return;
    setEarly(null);
    if (wanted && early.turn === view.turn) early.again({ tap, tapAction });
  }, [early, loading]);

  // After an undo the player would be passed straight back to where they were.
  const maybeUndone = !isTold(view, events) || events.at(-1)?.type === "undo";
  const only = awaited && openings.length === 1 && !openings[0].choice && !maybeUndone && openings[0];
  const automatic =
    autoPass &&
    only &&
    (art.hint("actions", only.partial.action).automatic ?? only.partial.action === "pass");
  const paused = Boolean(view.undo?.request);
  useEffect(() => {
    if (!automatic || paused) return;
    const timer = setTimeout(() => attempt(() => send([only.partial])), AUTOMATIC_PAUSE);
    return () => clearTimeout(timer);
  }, [automatic && only, paused]);

  return {
    ready,
    wanted,
    settled: !asking && !loading && !early,
    spots: [early?.spot, draft?.spot, ...picks.map(({ spot }) => spot)],
    awaited,
    automatic,
    sending,
    notice,
    openings,
    batch,
    picks,
    step,
    draft,
    cell,
    rotation,
    turning,
    confirming,
    pointed,
    offersIn: (place) => offersIn(place).filter(isUnderWay),
    offersAt,
    tap,
    tapAction,
    begin,
    answer,
    confirm,
    cancel,
    dismiss: () => tell(null),
    turn: () => turning && setDraft({ ...draft, turns: draft.turns + 1 }),
  };
}
