// What the server says about the rule: its problems, its scenarios and its playtest.
import { html, useEffect, useState } from "../vendor/preact.js";
import { patiently, post } from "../lib/api.js";
import { counted } from "../lib/words.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";

export const SOURCE = "your rule";
const TYPING_PAUSE = 350; // milliseconds

export const bodyFor = (variant, text) => ({
  variant: variant.id,
  house_rules: [{ yaml: text, name: SOURCE }],
});

/** The last verdict, {text, problems, mine} or {text, error}. Its `text` is what was checked. */
export function useCheck(variant, text, key) {
  const [verdict, setVerdict] = useState({});
  useEffect(() => {
    let wanted = true;
    const check = () => wanted && post("rules/check", bodyFor(variant, text));
    const timer = setTimeout(async () => {
      try {
        const { problems } = await patiently(check);
        if (wanted) setVerdict({ text, problems, mine: problems.filter(({ source }) => source === SOURCE) });
      } catch (error) {
        if (wanted) setVerdict({ text, error, mine: [] });
      }
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [variant, text, key]);
  return verdict;
}

export const Problems = ({ problems, onJump }) =>
  html`<ul class="problems">
    ${problems.map(
      (problem) => html`<li>
        ${
          problem.source === SOURCE
            ? html`<button onClick=${() => onJump({ ...problem })}>Line ${problem.line}</button>`
            : html`<b>${problem.source}:${problem.line}</b>`
        }
        <span>${problem.message}</span>
      </li>`,
    )}
  </ul>`;

export function Verdict({ verdict, current, onJump }) {
  const { problems, error } = verdict;
  return html`<div class="verdict" role="status" aria-busy=${!current}>
    <${Trouble} error=${error} />
    ${problems?.length === 0 && html`<p class="fine"><${Icon} name="check" />No problems</p>`}
    ${problems?.length > 0 && html`<${Problems} problems=${problems} onJump=${onJump} />`}
    ${!problems && !error && html`<p>Checking…</p>`}
  </div>`;
}

export function Scenarios({ outcome: { scenarios }, onJump }) {
  if (!scenarios.length)
    return html`<p>This rule has no scenarios yet. Start from a shipped rule to see some.</p>`;
  return html`<p role="status">
    <b>${scenarios.filter(({ ok }) => ok).length} of ${counted(scenarios.length, "scenario")} passed.</b></p>
    <ul class="scenarios">
      ${scenarios.map(
        ({ name, ok, problems }) => html`<li>
          <p class=${ok ? "fine" : "failed"}><${Icon} name=${ok ? "check" : "close"} />
            <span class="unseen">${ok ? "Passed: " : "Failed: "}</span>${name}</p>
          <${Problems} problems=${problems} onJump=${onJump} />
        </li>`,
      )}
    </ul>`;
}
