// Links to a table for other devices, each with its QR code.
import { html } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { Link } from "../ui/link.js";
import { Trouble } from "../ui/notices.js";

/** `query` has an `invitation` to join with, a `seat` to take over, or nothing, to watch. */
export const Share = ({ id, query }) =>
  html`<${Link} to="#/game/${id}${query ? `?${new URLSearchParams(query)}` : ""}" />`;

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
