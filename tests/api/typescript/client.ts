// Uses the client as npm installs it, on a network that loses the first reply to every POST and cuts streams.
import { ApiError, type Event, type Feed, Turnout, say } from "turnout-client";

declare const process: { argv: string[] };

const reliable = fetch;
const answered = new Set<string>();
let streams = 0;
globalThis.fetch = async (url, request) => {
  const response = await reliable(url, request);
  const key = new Headers(request?.headers).get("Idempotency-Key");
  if (key && answered.size < 5 && answered.size < answered.add(key).size) throw new TypeError("lost");
  if (!`${url}`.includes("/stream") || !response.ok || ++streams > 2) return response;
  const cut = new TransformStream({
    transform(chunk, rest) {
      rest.enqueue(chunk.slice(0, -9));
      rest.terminate();
    },
  });
  return new Response(response.body!.pipeThrough(cut), response);
};

function until(feed: Feed, holds: () => unknown, poll?: number): Promise<void> {
  return new Promise((resolve) => {
    const stop = feed.follow(() => holds() && (stop(), resolve()), { poll });
  });
}

const server = new Turnout(process.argv[2]);
const game = await server.createGame({ variant: "tic-tac-toe", players: 2, invite: true });
const invitation = game.invitation;
const joined = [await server.join(game.id, { name: "Ann", invitation })];
joined.push(await server.join(game.id, { name: "Ann", invitation }));
const players = joined.map(({ token }) => server.player(game.id, token));
const rules = await players[0].rules();

const feed = players[0].feed({ moves: 9 });
await until(feed, () => feed.presence?.seats[0].connected);
console.log(feed.view?.moves?.length, feed.view?.seats[1].name);

const ended = until(feed, () => feed.view?.result);
for (let view = feed.view!; !view.result;) {
  const player = players[view.to_move[0]];
  const book = await player.moveBook(rules, view.you === view.to_move[0] ? view : null).open();
  let step = book.openings[0];
  while (step.choice) step = await book.step({ ...step.partial, [step.choice.id]: step.values[0] });
  view = await player.play(step.partial, book.seq);
}
await ended;
const { events } = await players[0].get<{ events: Event[] }>("/events");
console.log(JSON.stringify(feed.events) === JSON.stringify(events), answered.size, streams > 2);
for (const event of feed.events) {
  if (event.type !== "end") continue;
  const names = { seat: (seat: number) => feed.view?.seats[seat].name };
  console.log(
    event.data.winners.length,
    say(event.message, names, { [event.message.id]: "{{{winner}}} gewinnt." }),
  );
}

const polled = players[1].feed();
await until(polled, () => polled.presence, 50);
console.log(polled.events.length === polled.view?.last_event);
const stream = await fetch(await players[1].streamUrl({ follow: false }));
console.log((await stream.text()).includes('"you":1'));

const unseated = until(feed, () => feed.error);
await server.reclaim(game.id, (await players[0].handover()).code);
await unseated;
console.log(feed.error instanceof ApiError && feed.error.problem.message?.id);

export function mistakesDoNotCompile(event: Event) {
  // @ts-expect-error only a transfer has this
  if (event.type === "turn") event.data.from;
  if (event.type === "transfer") event.data.from.zone satisfies string;
  // @ts-expect-error a seat is a number
  say(event.message, { seat: (seat: string) => seat });
  // @ts-expect-error there is no such layout
  rules.display.zones?.hand.layout === "heap";
}
