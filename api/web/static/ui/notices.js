import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { useFirstFocus } from "../lib/hooks.js";
import { wordsOf } from "../lib/words.js";
import { Icon, IconButton } from "./icons.js";

export const Failure = ({ error }) =>
  html`<main class="failure">
    <h1>That did not work</h1>
    <p role="alert">${wordsOf(error)}</p>
    <p class="buttons">
      <a class="button primary" href="#/"><${Icon} name="home" />All games</a>
      <button onClick=${() => location.reload()}><${Icon} name="turn" />Try again</button>
    </p>
  </main>`;

export const Waiting = ({ error }) =>
  error ? html`<${Failure} error=${error} />` : html`<p class="waiting" role="status">Loading…</p>`;

/** What went wrong with something that a button started. */
export function Trouble({ error, seats }) {
  if (!error) return null;
  const more = (error.problems ?? []).filter(({ message }) => !error.message.includes(message));
  return html`<div class="trouble" role="alert">
    <${Icon} name="stop" />
    <div>${wordsOf(error, seats)}${more.map(({ message }) => html`<p>${message}</p>`)}</div>
  </div>`;
}

export function Dialog({ title, onClose, class: extra = "", children }) {
  const ref = useRef();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    ref.current.showModal();
    // The browser gives the focus back only to a dialog that is closed, and not to one that is taken away.
    return () =>
      queueMicrotask(() => {
        if (document.activeElement !== document.body) return;
        (opener.isConnected ? opener : document.querySelector("h1"))?.focus({ preventScroll: true });
      });
  }, []);
  const close = () => ref.current.close();
  return html`<dialog ref=${ref} class=${extra} aria-label=${title} onClose=${onClose}
    onClick=${(event) => event.target === ref.current && close()}>
    <header><h2>${title}</h2><${IconButton} icon="close" label="Close" onClick=${close} /></header>
    <div class="dialog-body" tabindex="-1" autofocus>${children}</div>
  </dialog>`;
}

export const TopBar = ({ title, children }) =>
  html`<header class="top-bar">
    <a class="button round" href="#/" aria-label="All games" title="All games"><${Icon} name="home" /></a>
    <h1 ref=${useFirstFocus()} tabindex="-1">${title}</h1>
    ${children}
  </header>`;
