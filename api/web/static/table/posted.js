// What a guest should know before sitting down to rules that the host wrote.
import { html } from "../vendor/preact.js";
import { Icon } from "../ui/icons.js";
import { Rules } from "./rules.js";

export const PostedRules = ({ variant }) =>
  html`<section class="panel posted" aria-label="The host's own rules">
    <h2><${Icon} name="stop" />The host wrote some of these rules</h2>
    <p>They did not come with the game, so read what they do before you play.</p>
    <details><summary>Read the rules</summary><${Rules} variant=${variant} /></details>
  </section>`;
