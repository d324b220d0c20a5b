// Taking a move back: asking, and answering.
import { html } from "../vendor/preact.js";
import { server } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { counted, listed, nameOf } from "../lib/words.js";
import { Icon, IconButton } from "../ui/icons.js";

export function UndoButton({ viewer: { view, events, held }, tokens, run }) {
  // A shared device has moved on to the next player, but the move to take back is the last one's.
  const seat =
    held.length < 2
      ? held[0]
      : events.findLast(({ type, seat }) => type === "move" && held.includes(seat))?.seat;
  const mayBe = seat !== undefined && view.status === "playing" && view.undo.policy !== "never";
  const { value: theirs } = useLoad(
    () => mayBe && seat !== view.you && server.player(view.id, tokens[seat]).view(),
    [seat, view.seq, view.you, mayBe],
  );
  if (!mayBe || !(seat === view.you ? view : theirs)?.undo.available) return null;
  return html`<${IconButton} icon="undo" label="Take back my move"
    onClick=${() => run(() => server.player(view.id, tokens[seat]).askToUndo())} />`;
}

export function UndoRequest({ view, tokens, run }) {
  if (!view.undo.request) return null;
  const { seat, moves, waiting_for } = view.undo.request;
  const answer = (seats, agree) => () =>
    run(async () => {
      for (const answering of seats) await server.player(view.id, tokens[answering]).answerUndo(agree);
    });
  const asked = waiting_for.filter((other) => other in tokens);
  return html`<div class="question ask" role="group" aria-label="Taking back">
    <p role="status">
      ${nameOf(view.seats[seat])} would like to take back ${counted(moves, "move")}.
      ${" "}${listed(waiting_for.map((other) => nameOf(view.seats[other])))}, is that all right?
    </p>
    ${
      asked.length > 0 &&
      html`<button onClick=${answer(asked.slice(0, 1), false)}><${Icon} name="close" />No</button>
      <button class="primary" onClick=${answer(asked, true)}><${Icon} name="check" />Yes</button>`
    }
    ${!asked.length && seat in tokens && html`<button onClick=${answer([seat], false)}>Never mind</button>`}
  </div>`;
}
