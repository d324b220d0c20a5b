// A link to this site for another device, with its QR code.
import { html, useRef, useState } from "../vendor/preact.js";
import { getOnce, server } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { Icon } from "./icons.js";

const QR_CHARACTERS = 2000; // the most that the server draws
const DENSE = 250; // characters, from which a camera needs the code drawn large
const LOCAL_ONLY = "This link works only on this computer. For phones, run “turnout serve --share”.";

/** `to` is the part from the #. */
export function Link({ to }) {
  const { value: about } = useLoad(() => getOnce("server"), []);
  const [copied, setCopied] = useState(null);
  const field = useRef();
  if (!about) return null;
  const base = about.share_url ?? location.origin + location.pathname;
  const link = base + to;
  const scannable = link.length <= QR_CHARACTERS;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(base).host);
  function copy() {
    field.current.select();
    // navigator.clipboard is missing on a page shared over plain HTTP.
    setCopied(document.execCommand("copy") && link);
  }
  return html`<div class="share">
    ${
      scannable &&
      html`<img class=${link.length > DENSE ? "dense" : ""} src=${server.url("qr", { text: link })}
        alt="The link, as a QR code" />`
    }
    <div>
      <p>${scannable ? "Point a camera at the code, or send the link." : "This is too much for a QR code. Send the link."}</p>
      <input ref=${field} type="text" readonly aria-label="Link" value=${link} />
      <button onClick=${copy}>
        <${Icon} name=${copied === link ? "check" : "copy"} />${copied === link ? "Copied" : "Copy link"}</button>
      ${isLocal && html`<small>${LOCAL_ONLY}</small>`}
    </div>
  </div>`;
}
