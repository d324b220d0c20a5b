import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/** {value, error} of a promise. A result for earlier `inputs` is never returned. */
export function useLoad(load, inputs) {
  const [state, setState] = useState({});
  useEffect(() => {
    let wanted = true;
    Promise.resolve(load()).then(
      (value) => wanted && setState({ inputs, value }),
      (error) => wanted && setState({ inputs, error }),
    );
    return () => (wanted = false);
  }, inputs);
  return state.inputs?.every((input, place) => input === inputs[place]) ? state : {};
}

/** Work that a button starts: {run, busy, error, value}. */
export function useTask() {
  const [state, setState] = useState({});
  async function run(work) {
    setState({ busy: true });
    try {
      setState({ value: await work() });
    } catch (error) {
      setState({ error });
    }
  }
  return { ...state, run };
}

/** [ref, {width, height}] of an element, kept current. */
export function useSize() {
  const ref = useRef();
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

/** A ref for where the focus starts on a page, unless something there already has it. */
export function useFirstFocus() {
  const ref = useRef();
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  }, []);
  return ref;
}

/** Whether `value` has changed, to something, within so many milliseconds. */
export function useJustChanged(value, milliseconds) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return Boolean(value) && value !== settled;
}

export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · Turnout` : "Turnout";
  }, [title]);
}

/** Keys pressed anywhere but in a text field or a dialog. A handler returns false to leave the key alone. */
export function useKeys(handlers) {
  const latest = useRef();
  latest.current = handlers;
  useEffect(() => {
    function pressed(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      if (event.target.closest?.("input:not([type=range]), select, textarea, dialog")) return;
      const handler = latest.current[event.key];
      if (handler && handler(event) !== false) event.preventDefault();
    }
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, []);
}
