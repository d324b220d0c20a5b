// A sentence on the page: with its pieces, people and numbers to tap, or with the words at fault marked.
import { html, useState } from "../vendor/preact.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";

const ASKED = { piece: "Which?", person: "Who?", number: "How many?" };

// The server counts code points, and a JavaScript string does not.
const cut = (text, start, end) => [...text].slice(start, end).join("");

export const Understood = ({ reading }) =>
  html`<p class="understood"><b>Understood as</b> <span>${reading.understood}</span></p>`;

/** `onChange` gets the whole sentence with one part of it exchanged. */
export function Tappable({ reading: { text, slots }, onChange }) {
  const [open, setOpen] = useState(null);
  const parts = [];
  let at = 0;
  for (const slot of slots.toSorted((a, b) => a.start - b.start)) {
    if (slot.start < at) continue;
    const words = cut(text, slot.start, slot.end);
    parts.push(
      cut(text, at, slot.start),
      html`<button type="button" class="slot-word" aria-haspopup="dialog" title="Change this"
        onClick=${() => setOpen({ ...slot, text, words })}>${words}</button>`,
    );
    at = slot.end;
  }
  function pick(choice) {
    onChange(cut(open.text, 0, open.start) + choice + cut(open.text, open.end), open.text);
    setOpen(null);
  }
  return html`<p class="said">${parts}${cut(text, at)}</p>
    ${
      open &&
      html`<${Dialog} title=${ASKED[open.sort] ?? "Change it"} onClose=${() => setOpen(null)}>
        <${Marked} text=${open.text} span=${open} />
        <div class="chips">
          ${open.choices.map((choice) => html`<button type="button" onClick=${() => pick(choice)}>${choice}</button>`)}
        </div>
      <//>`
    }`;
}

export const Marked = ({ text, span: { start, end }, class: extra = "" }) =>
  html`<p class="said ${extra}">${cut(text, 0, start)}<mark>${cut(text, start, end).trim() ? cut(text, start, end) : " …"}</mark>${cut(text, end)}</p>`;

export const Offers = ({ label, sentences, onPick }) =>
  sentences.length > 0 &&
  html`<div class="offers" role="group" aria-label=${label}>
    <small>${label}</small>
    ${sentences.map((text) => html`<button key=${text} type="button" onClick=${() => onPick(text)}>${text}</button>`)}
  </div>`;

export const Suggestions = ({ refusal: { ambiguous, suggestions }, onPick }) =>
  html`<${Offers} label=${ambiguous ? "Which do you mean?" : "These would work"} sentences=${suggestions}
    onPick=${onPick} />`;

/** `sort` is "fault" for what keeps a rule from being played, and "doubt" for what does not. */
export const Remark = ({ sort, children }) =>
  html`<p class="remark ${sort}" role=${sort === "fault" ? "alert" : "status"}>
    <${Icon} name="stop" /><span>${children}</span></p>`;
