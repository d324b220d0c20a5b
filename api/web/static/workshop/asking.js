// State that outlasts a reload, and questions that outlast a lost connection.
import { useEffect, useState } from "../vendor/preact.js";
import { settings, useStored } from "../lib/storage.js";

const LONGEST_WAIT = 4000; // milliseconds

const keyOf = (name) => `turnout.1.tab.${name}`;

function recalled(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/** Null forgets. */
export function rememberInTab(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // With storage off, it lasts as long as the page does.
  }
}

/** As useState, but this tab has it again after a reload, or after a visit to another page. */
export function useTabState(name, initial) {
  const [value, setValue] = useState(() => recalled(name) ?? initial);
  return [value, (next) => (rememberInTab(name, next), setValue(next))];
}

/**
 * {value, error, current, offline} of `ask(question, signal)`, which is asked again until the server answers.
 * The last `value` stays while the next is awaited, and `current` says whether it is for this question.
 * Nothing is asked while `question` is falsy. The signal tells work of many steps that it is no longer wanted.
 */
export function useAnswer(ask, question, pause = 0) {
  const key = JSON.stringify([question, useStored(settings).apiKey]);
  const [state, setState] = useState({});
  useEffect(() => {
    if (!question) return;
    const leaving = new AbortController();
    let timer;
    async function attempt(tries) {
      try {
        const value = await ask(question, leaving.signal);
        if (!leaving.signal.aborted) setState({ key, value });
      } catch (error) {
        if (leaving.signal.aborted) return;
        if (!error.passing) return setState({ key, error });
        setState((before) => ({ ...before, offline: error.status !== 429 }));
        const wait = Math.max(1000 * (error.retryAfter ?? 0), Math.min(250 * 2 ** tries, LONGEST_WAIT));
        timer = setTimeout(attempt, wait, tries + 1);
      }
    }
    timer = setTimeout(attempt, pause, 0);
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [key]);
  const current = state.key === key;
  const offline = Boolean(question && !current && state.offline);
  return { value: state.value, error: current ? state.error : undefined, current, offline };
}
