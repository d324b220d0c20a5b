// One caller at one game: a seat, the host or a spectator.
import { Feed } from "./feed.js";
import { patiently } from "./http.js";
import { MoveBook } from "./movebook.js";

export class Player {
  constructor(server, id, token) {
    Object.assign(this, { server, id, token, path: `games/${encodeURIComponent(id)}` });
  }

  /** Any route below this game's. */
  get(path, query) {
    return this.server.get(this.path + path, { token: this.token, query });
  }

  post(path, body, options) {
    return this.server.post(this.path + path, body, { ...options, token: this.token });
  }

  view = (query) => this.get("", query);
  moves = (query) => this.get("/moves", query);
  refusal = (partial) => this.get("/refusal", { partial });
  rules = () => this.get("/rules");
  record = () => this.get("/record");
  replay = (query) => this.get("/replay", query);
  presence = () => this.get("/presence");
  invitation = async () => (await this.get("/invitation")).invitation;

  play = (move, seq, query) => this.post("/moves", { move, seq }, { query, once: "until-reached" });
  resign = () => this.post("/resign");
  askToUndo = () => this.post("/undo");
  answerUndo = (agree) => this.post("/undo/answer", { agree });
  rematch = () => patiently(() => this.post("/rematch"));
  handover = () => patiently(() => this.post("/handover"));

  seatBot = (seat, bot) => this.post("/bots", { seat, bot });
  start = (bot) => this.post("/start", { bot });
  freeSeat = (seat, query) => this.server.delete(`${this.path}/seats/${seat}`, { token: this.token, query });
  leave = this.freeSeat;
  close = () => this.server.delete(this.path, { token: this.token });

  /** An address for `EventSource`, which can send no token. It carries a ticket, which can only listen. */
  async streamUrl(query) {
    const { ticket } = this.token ? await patiently(() => this.post("/tickets")) : {};
    return this.server.url(`${this.path}/stream`, { ...query, ticket });
  }

  feed(options) {
    return new Feed(this, options);
  }

  moveBook(variant, view) {
    return new MoveBook(this, variant, view);
  }
}
