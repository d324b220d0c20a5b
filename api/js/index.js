export { Feed, isTold } from "./feed.js";
export { ApiError, patiently } from "./http.js";
export { parts, say } from "./messages.js";
export { MoveBook, keyOf, sameSet } from "./movebook.js";
export { Player } from "./player.js";
export { Turnout } from "./turnout.js";
