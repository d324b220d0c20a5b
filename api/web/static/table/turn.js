// Making a move: what can be tapped, what has been chosen so far, and sending it.
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { sendMove } from "../lib/api.js";
import { isTold } from "./feed.js";
import { keyOf, MoveBook } from "./movebook.js";
import { chosen, homesOf, suits } from "./places.js";

const AUTOMATIC_PAUSE = 1400; // milliseconds: long enough to see that there was no other move

/** Follows a choice with every later one that has only one answer. A rotation is always shown first. */
async function stepsFrom(book, partial) {
  const step = await book.step(partial);
  const forced = step.choice && step.choice.type !== "rotation" && step.values.length === 1;
  return forced
    ? [step, ...(await stepsFrom(book, { ...partial, [step.choice.id]: step.values[0] }))]
    : [step];
}

/** Somebody else's move need not spoil what this player was in the middle of. */
async function carriedOver(draft, book) {
  if (!draft?.trail || !book.openings.some(({ partial }) => partial.action === draft.trail[0].partial.action))
    return null;
  try {
    const trail = await Promise.all(draft.trail.map(({ partial }) => book.step(partial)));
    const same = trail.every((step, place) => keyOf(step.values) === keyOf(draft.trail[place].values));
    return same && trail.at(-1).moves?.length !== 0 ? { ...draft, trail } : null;
  } catch {
    return null;
  }
}

/**
 * A draft is {trail, spot, turns}: the steps taken, the last being the one to answer; which copy of a piece
 * was tapped; and how often Turn was pressed. Or it is {rivals}: the actions that one tap could mean.
 */
export function useTurn({ art, feed, view, events, places, active, autoPass }) {
  const { variant } = art;
  const [{ book, draft }, setState] = useState({});
  const [busy, setBusy] = useState(false);
  const [asking, setAsking] = useState(false);
  const [early, setEarly] = useState(null);
  const [refusal, setRefusal] = useState(null);
  const [reloads, setReloads] = useState(0);
  const latest = useRef();
  const movedAt = useRef(0);
  const working = useRef(false);
  const explaining = useRef(null);
  const setDraft = (next) => setState((state) => ({ ...state, draft: next }));
  latest.current = draft;

  function dismiss() {
    explaining.current = null;
    setRefusal(null);
  }

  const awaited = view.to_move.includes(view.you);
  const mayInterrupt = Object.values(variant.actions).some(({ by }) => by !== "current");
  const wanted = active && view.you !== null && view.status === "playing" && (awaited || mayInterrupt);
  useEffect(() => {
    if (!wanted) return setState({});
    let current = true;
    const sameSeat = book?.token === feed.token;
    new MoveBook(variant, feed.id, feed.token)
      .open()
      .then(async (fresh) => {
        const before = latest.current;
        const kept = sameSeat ? await carriedOver(before, fresh) : null;
        if (current) setState({ book: fresh, draft: before === latest.current ? kept : null });
      })
      .catch((error) => {
        if (!current) return;
        setEarly(null);
        setRefusal({ text: error.message });
      });
    return () => (current = false);
  }, [feed, view.seq, wanted, reloads, feed.online]);
  useEffect(() => {
    dismiss();
    setEarly(null);
  }, [feed, view.turn, feed.online, active]);

  const ready = Boolean(wanted && book?.token === feed.token && book.seq >= movedAt.current && !busy);
  const loading = wanted && !(ready && book.seq >= view.seq);
  const openings = ready ? book.openings : [];
  const trail = (ready && draft?.trail) || [];
  const step = trail.at(-1);
  const pointed = (offer) => homesOf(offer, places, view);

  /** One thing at a time, so that a double tap is one tap. */
  async function attempt(work) {
    if (working.current) return;
    working.current = true;
    setAsking(true);
    dismiss();
    try {
      await work();
    } catch (error) {
      setRefusal({
        text: error.code === "stale_seq" ? "Somebody else moved first. Have another look." : error.message,
      });
      setDraft(null);
      setReloads((count) => count + 1);
    } finally {
      working.current = false;
      setAsking(false);
      setBusy(false);
    }
  }

  async function send(move) {
    setBusy(true);
    const after = await sendMove(feed.id, feed.token, move, book.seq);
    movedAt.current = book.seq + 1;
    setDraft(null);
    feed.accept(after);
  }

  async function proceed(steps, { spot, careful }) {
    const { choice, partial } = steps.at(-1);
    if (choice || careful || art.hint("actions", partial.action).confirm)
      setDraft({ trail: steps, spot, turns: 0 });
    else await send(partial);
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
    dismiss();
    explaining.current = partial;
    const words = new MoveBook(variant, feed.id, feed.token).refusal(partial);
    const text = await words.catch((error) => error.message);
    if (text && explaining.current === partial) setRefusal({ text });
  }

  // The step being answered has first call on a tap, then those before it, so that a choice can be changed.
  const offers = [...trail.toReversed(), ...openings.filter((opening) => opening !== trail[0])]
    .filter(({ choice }) => choice)
    .map((offer) => ({
      offer,
      homes: pointed(offer).map(({ key }) => key),
      keys: new Set(offer.values.map(keyOf)),
    }));
  // Once a move is begun, the board answers only to that move.
  const isUnderWay = (offer) => !step || offer.partial.action === step.partial.action;
  const offersIn = (place) => offers.filter(({ homes }) => homes.includes(place.key));
  const offersAt = (place, value) =>
    offersIn(place)
      .filter(({ keys }) => keys.has(keyOf(value)))
      .map(({ offer }) => offer);

  const cell = step && chosen(variant, step.partial, "cell");
  const turning = Boolean(step?.choice?.type === "rotation" && cell);
  const rotation = turning ? step.values[draft.turns % step.values.length] : undefined;
  const confirm = () => (turning ? answer(step, rotation) : attempt(() => send(step.partial)));
  const confirming = turning || step?.choice === null;
  const cancel = () => {
    setDraft(null);
    setEarly(null);
    dismiss();
  };

  function tap(place, value, spot) {
    if (!active || view.you === null || view.status !== "playing" || busy) return;
    if (loading) return setEarly({ turn: view.turn, spot, again: (now) => now.tap(place, value, spot) });
    const isCell = place.layout === "grid";
    const found = offersAt(place, value).filter((offer) => !isCell || isUnderWay(offer));
    if (isCell && confirming && keyOf(cell) === keyOf(value)) return confirm();
    if (spot && spot === draft?.spot && found[0] !== step) return cancel();
    // Tapping a piece that lies on the board is easily done by accident.
    const careful = isCell && place.pieces.some((piece) => keyOf(piece.cell) === keyOf(value));
    if (found.length > 1 && found.every((offer) => openings.includes(offer))) {
      return setDraft({ rivals: found, value, spot, careful });
    }
    if (found.length) return answer(found[0], value, { spot, careful });
    const actions = Object.entries(variant.actions).map(([action, { choices }]) => ({
      partial: { action },
      choice: choices[0],
    }));
    const meant = [...trail.toReversed(), ...openings, ...actions].find(({ choice }) =>
      suits(place, choice, view.you),
    );
    if (meant) explain({ ...meant.partial, [meant.choice.id]: value });
  }

  const begin = (opening) => attempt(() => proceed([opening], {}));

  /** A tap on the pile that stands for an action. */
  function tapAction(action) {
    if (busy) return;
    if (loading) return setEarly({ turn: view.turn, again: (now) => now.tapAction(action) });
    const opening = openings.find(({ partial }) => partial.action === action);
    return opening ? begin(opening) : explain({ action });
  }

  // Pieces are in sight before their moves have arrived. A tap in between is kept until they have.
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
    const timer = setTimeout(() => attempt(() => send(only.partial)), AUTOMATIC_PAUSE);
    return () => clearTimeout(timer);
  }, [automatic && only, paused]);

  return {
    ready,
    wanted,
    settled: !asking && !loading && !early,
    spot: early?.spot ?? (ready ? draft?.spot : undefined),
    awaited,
    automatic,
    refusal,
    openings,
    step,
    draft: ready ? draft : null,
    cell,
    rotation,
    confirming,
    pointed,
    offersIn: (place) =>
      offersIn(place)
        .map(({ offer }) => offer)
        .filter(isUnderWay),
    offersAt,
    tap,
    tapAction,
    begin,
    answer,
    explain,
    confirm,
    cancel,
    dismiss,
    turn: () => turning && setDraft({ ...draft, turns: draft.turns + 1 }),
  };
}
