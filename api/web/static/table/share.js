// Links to a table for other devices, each with its QR code.
import { html, useRef, useState } from "../vendor/preact.js";
import { getOnce, server } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { Icon } from "../ui/icons.js";
import { Trouble } from "../ui/notices.js";

const LOCAL_ONLY = "This link works only on this computer. For phones, run “turnout serve --share”.";

/** `query` has an `invitation` to join with, a `seat` to take over, or nothing, to watch. */
export function Share({ id, query }) {
  const { value: about } = useLoad(() => getOnce("server"), []);
  const [copied, setCopied] = useState(null);
  const field = useRef();
  if (!about) return null;
  const base = about.share_url ?? location.origin + location.pathname;
  const link = `${base}#/game/${id}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(base).host);
  function copy() {
    field.current.select();
    // navigator.clipboard is missing on a page shared over plain HTTP.
    setCopied(document.execCommand("copy") && link);
  }
  return html`<div class="share">
    <img src=${server.url("qr", { text: link })} alt="The link, as a QR code" />
    <div>
      <p>Point a camera at the code, or send the link.</p>
      <input ref=${field} type="text" readonly aria-label="Link" value=${link} />
      <button onClick=${copy}>
        <${Icon} name=${copied === link ? "check" : "copy"} />${copied === link ? "Copied" : "Copy link"}</button>
      ${isLocal && html`<small>${LOCAL_ONLY}</small>`}
    </div>
  </div>`;
}

/** The invitation as it stands: removing a guest changes it. */
export function useInvitation({ view, events }, table) {
  const token = table.host ?? Object.values(table.tokens)[0];
  const left = events.findLast(({ type }) => type === "leave")?.seq;
  const wanted = token && view.seats.some(({ taken }) => !taken);
  const { value, error } = useLoad(
    () => wanted && server.player(view.id, token).invitation(),
    [wanted, left, token],
  );
  return token && !error ? value : table.invitation;
}

/** A link that moves a seat to the device that opens it. */
export function Carry({ id, token }) {
  const { value, error } = useLoad(() => server.player(id, token).handover(), [token]);
  if (!value) return html`<${Trouble} error=${error} />`;
  const minutes = Math.round((value.expires_at - server.now()) / 60);
  return html`<p>Open this on your other device within ${minutes} minutes. Whoever opens it gets your seat and
      sees what you see, and this device then only watches.</p>
    <${Share} id=${id} query=${{ seat: value.code }} />`;
}
