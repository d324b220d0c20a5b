// The box in which a rule is said: by typing, by tapping what may come next, or from an example.
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { getOnce, post } from "../lib/api.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";
import { useAnswer } from "./asking.js";
import { tidied } from "./files.js";
import { Marked, Offers, Remark, Suggestions, Tappable, Understood } from "./wording.js";

const TYPING_PAUSE = 160; // milliseconds
const FEW_CHIPS = 16; // where the sentence must go on
const FEWER_CHIPS = 5;
const FEW_EXAMPLES = 3;

/** The arrows walk from the box through whatever is offered below it, and Escape goes back. */
function walk(event, box) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const inBox = event.target === box;
  if (event.target.closest("dialog") || (inBox && event.key !== "ArrowDown")) return;
  if (!step && event.key !== "Escape") return;
  const stops = [box, ...event.currentTarget.querySelectorAll(".offers button, .chips button")];
  (step ? stops[Math.max(stops.indexOf(event.target), 0) + step] : box)?.focus();
  event.preventDefault();
}

function Examples({ variant, known, onPick }) {
  const { value } = useAnswer((path) => getOnce(path), `variants/${variant.id}/sentences`);
  const [all, setAll] = useState(false);
  const fresh = (value?.examples ?? []).map(({ text }) => text).filter((text) => !known.includes(text));
  return html`<${Offers} label="Or start from an example" onPick=${onPick}
      sentences=${all ? fresh : fresh.slice(0, FEW_EXAMPLES)} />
    ${
      fresh.length > FEW_EXAMPLES &&
      html`<button type="button" class="quiet" aria-expanded=${all} onClick=${() => setAll(!all)}>
        ${all ? "Fewer examples" : "More examples"}</button>`
    }`;
}

function Chips({ next, few, current, onPick }) {
  const [all, setAll] = useState(false);
  const shown = all ? next : next.slice(0, few);
  return html`<div class="chips" role="group" aria-label="What may come next" aria-busy=${!current}>
    ${shown.map(
      ({
        words,
        sort,
        text,
      }) => html`<button key=${text} type="button" class=${sort === "words" ? "" : "of-the-game"}
        aria-disabled=${!current}
        onClick=${() => current && onPick(text)}>${words}</button>`,
    )}
    ${
      shown.length < next.length &&
      html`<button type="button" class="quiet" onClick=${() => setAll(true)}>More words</button>`
    }
  </div>`;
}

/**
 * `context` is what the sentence is read against. `onKeep` gets the sentence, and its reading if that has come.
 * `insist` shows what is wrong even with a sentence that might yet be finished. `folded` keeps the openings
 * and examples a tap away, where a narrow screen has better use for the room.
 */
export function Composer({
  label,
  variant,
  context,
  text,
  onText,
  onKeep,
  onCancel,
  insist,
  folded,
  notice,
}) {
  const id = useId();
  const box = useRef();
  const [tried, setTried] = useState(null);
  const [steps, setSteps] = useState([]); // the text before each tap
  const [unfolded, setUnfolded] = useState(false);
  const said = tidied(text);
  const hinting = said || unfolded || !folded;
  const question = hinting && { ...context, text: said + (said && /\s$/.test(text) ? " " : "") };
  const { value, current, error, offline } = useAnswer(
    (body) => post("sentences/complete", body),
    question,
    steps.at(-1)?.after === text ? 0 : TYPING_PAUSE,
  );
  const reading = said && value?.reading?.text === said ? value.reading : null;
  const unfinished = value?.next.length > 0 && tried !== said && insist !== said;

  useLayoutEffect(() => {
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight + 3}px`;
  }, [text]);
  useEffect(() => void (onCancel && box.current.focus()), []);

  // On a touch screen, the focus in the box would bring the keyboard up over what is being tapped.
  const backToBox = () => matchMedia("(pointer: fine)").matches && box.current.focus();
  function put(next) {
    setSteps([...steps, { before: text, after: next }]);
    onText(next);
    backToBox();
  }
  function back() {
    const last = steps.at(-1);
    setSteps(steps.slice(0, -1));
    onText(last?.after === text ? last.before : text.replace(/\S+\s*$/, ""));
  }
  function keep() {
    if (!said) return box.current.focus();
    if (reading?.refusal) return setTried(said);
    setSteps([]);
    setUnfolded(false);
    backToBox();
    onKeep(said, reading);
  }
  function pressed(event) {
    if (event.key === "Escape") onCancel?.();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    keep();
  }
  // Some phones' keyboards send a new line and no key.
  const typed = ({ target, inputType }) => (inputType === "insertLineBreak" ? keep() : onText(target.value));

  return html`<div class="composer" data-repeats onKeyDown=${(event) => walk(event, box.current)}>
    <label for=${id}>${label}</label>
    <div class="box">
      <textarea ref=${box} id=${id} rows="1" value=${text} enterkeyhint="done" autocapitalize="sentences"
        placeholder="Say it as you would at the table" aria-describedby="${id}-reading"
        aria-invalid=${Boolean(reading?.refusal && !unfinished)} onInput=${typed} onKeyDown=${pressed} />
      ${text && html`<${IconButton} icon="undo" label="Take back the last words" onClick=${back} />`}
    </div>
    <div id="${id}-reading" class="reading" aria-live="polite">
      ${
        reading?.ok &&
        html`${
          reading.slots.length > 0 && html`<${Tappable} reading=${reading} onChange=${put} />`
        }<${Understood} reading=${reading} />`
      }
      ${
        reading?.refusal &&
        !unfinished &&
        html`<${Marked} class="wrong" text=${said} span=${reading.refusal} />
          <${Remark} sort="fault">${reading.refusal.reason}<//>`
      }
      ${reading?.refusal && unfinished && html`<p class="note">Go on, or tap what comes next.</p>`}
      ${offline && said && html`<p class="note">You can keep it now. It is read when the connection is back.</p>`}
      ${notice}
    </div>
    <${Trouble} error=${error} />
    ${reading?.refusal && !unfinished && html`<${Suggestions} refusal=${reading.refusal} onPick=${put} />`}
    ${
      (said || onCancel) &&
      html`<p class="buttons">
        <button type="button" class=${reading?.ok ? "primary" : ""} onClick=${keep}>
          <${Icon} name="check" />Keep it</button>
        <button type="button" onClick=${onCancel ?? (() => put(""))}>${onCancel ? "Cancel" : "Clear"}</button>
      </p>`
    }
    ${
      hinting &&
      value?.next.length > 0 &&
      html`<${Chips} key=${value.reading?.text} next=${value.next} current=${current}
        few=${said && !reading?.ok ? FEW_CHIPS : FEWER_CHIPS} onPick=${(next) => put(`${next} `)} />`
    }
    ${
      !hinting &&
      html`<button type="button" onClick=${() => (setUnfolded(true), backToBox())}>
        <${Icon} name="plus" />Words and examples to tap</button>`
    }
    ${!said && hinting && html`<${Examples} variant=${variant} known=${context.sentences} onPick=${put} />`}
  </div>`;
}
