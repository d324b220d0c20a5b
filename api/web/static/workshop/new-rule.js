// The "New rule" box of a set. A sentence is kept at once, so that a slow or lost connection loses nothing.
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { Icon } from "../ui/icons.js";
import { useTabState } from "./asking.js";
import { Composer } from "./composer.js";
import { NeverApplies } from "./example.js";
import { contextOf } from "./review.js";
import { addRule, deleteRule } from "./sets.js";
import { Remark } from "./wording.js";

/** {text, setText, holdsBack}. `holdsBack()` is true, and says why, while the box has words that would be lost. */
export function useDraft(variant) {
  const [text, setText] = useTabState(`new-rule.${variant.id}`, "");
  const [reminded, setReminded] = useState(null);
  const ref = useRef();
  function holdsBack() {
    if (!text.trim()) return false;
    setReminded(text);
    ref.current.scrollIntoView({ block: "start" });
    ref.current.querySelector("textarea").focus({ preventScroll: true });
    return true;
  }
  return { text, setText, holdsBack, ref, reminded: reminded === text };
}

/** The rule's own place in the list may be out of sight. */
function Kept({ game, rule, review }) {
  if (!rule.on) return null;
  const fault = review.faults.find(({ rules }) => rules.includes(rule.id));
  return html`<p class="kept"><${Icon} name="check" /><span><b>Kept.</b> ${review.readingOf(rule).understood}</span></p>
    ${fault ? html`<${Remark} sort="fault">${fault.text}<//>` : html`<${NeverApplies} game=${game} rule=${rule} review=${review} />`}`;
}

export function NewRule({ game, sets, set, review, draft, folded, onKept }) {
  const [last, setLast] = useState(null);
  const [returned, setReturned] = useState(null);
  const kept = set.rules.find(({ id }) => id === last);
  const verdict = kept && review.readingOf(kept);

  // Kept before its reading came, and refused: back into the box with it, unless that is in use again.
  useEffect(() => {
    if (!verdict?.refusal) return;
    setLast(null);
    if (draft.text.trim()) return;
    draft.setText(kept.said);
    setReturned(kept.said);
    deleteRule(kept);
  }, [verdict?.text]);

  function keep(said, reading) {
    const same = set.rules.findLast(({ on }) => on);
    const rule = same?.said === said ? same : addRule(set, { said });
    review.foresee(rule, reading);
    setLast(rule.id);
    draft.setText("");
    onKept?.();
  }

  const notice = draft.reminded
    ? html`<${Remark} sort="doubt">This rule is not kept yet. Keep it, or clear it.<//>`
    : !draft.text && verdict?.ok && html`<${Kept} game=${game} rule=${kept} review=${review} />`;
  const before = set.rules.filter((rule) => rule.on && "said" in rule);
  return html`<div ref=${draft.ref}>
    <${Composer} label="New rule" variant=${game.variant} context=${contextOf(game, sets, review, before)}
      text=${draft.text} onText=${draft.setText} onKeep=${keep} insist=${returned} folded=${folded}
      notice=${notice} />
  </div>`;
}
