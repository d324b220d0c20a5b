// Where a variant's pictures are, and what its data says about showing things.
import { html } from "../vendor/preact.js";
import { spoken } from "../lib/words.js";

const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);

/** A shared var, or the viewer's own. */
export const varOf = (view, name) => own(view.vars, name) ?? own(view.seats[view.you]?.vars, name);

export class Art {
  /** `base` is `variants/{id}`, or `games/{id}` for the art with a game's house rules merged in. */
  constructor(variant, base) {
    this.variant = variant;
    this.base = `v1/${base}`;
    this.kinds = new Map(variant.deck.map((entry, order) => [entry.kind, { ...entry, order }]));
    const hasEdges = variant.deck.some((entry) => entry.attributes.edges);
    this.shape = variant.art?.shape ?? (hasEdges ? "tile" : "card");
    this.markers = { ...variant.art?.markers, ...variant.display?.markers };
  }

  /** Without a kind, the back. */
  piece(kind) {
    return kind === undefined
      ? `${this.base}/back.svg`
      : `${this.base}/pieces/${encodeURIComponent(kind)}.svg`;
  }

  die(name, face) {
    return `${this.base}/dice/${encodeURIComponent(name)}/${face}.svg`;
  }

  marker(name) {
    return `${this.base}/markers/${encodeURIComponent(name)}.svg`;
  }

  hasMarker(name) {
    return own(this.markers, name) !== undefined;
  }

  name(kind) {
    return kind === undefined ? `face-down ${this.variant.noun}` : (this.kinds.get(kind)?.name ?? kind);
  }

  /** The rulebook's `display` for one of its `zones`, `vars` or `actions`. */
  hint(section, name) {
    const hints = this.variant.display?.[section];
    // A zone of several piles is `melds` in the rulebook, and `melds_0`, `melds_1` and so on in a view.
    const [, stem, number] = (section === "zones" && name.match(/^(.+)_(\d+)$/)) || [];
    const shared = own(hints, stem);
    return (
      own(hints, name) ?? (shared ? { ...shared, label: `${shared.label ?? spoken(stem)} ${number}` } : {})
    );
  }

  /** A number, or the name of an option or var that holds one. */
  number(view, given) {
    return typeof given === "number"
      ? given
      : (own(this.variant.options, given)?.value ?? varOf(view, given));
  }

  label(section, name) {
    return this.hint(section, name).label ?? spoken(own(this.variant[section], name)?.label ?? name);
  }
}

export const Picture = ({ art, kind, class: extra = "", ...rest }) =>
  html`<img class="piece ${art.shape} ${extra}" src=${art.piece(kind)} alt=${art.name(kind)} draggable=${false}
    ...${rest} />`;

export const Marker = ({ art, name }) =>
  html`<img class="marker" src=${art.marker(name)} alt="" draggable=${false} />`;

/** A few pieces fanned out, to stand for the game. */
export function Cover({ art }) {
  const { deck, display } = art.variant;
  const chosen = (display?.cover ?? []).filter((kind) => art.kinds.has(kind));
  const spread = [0, deck.length >> 1, deck.length - 1].map((place) => deck[place]?.kind).filter(Boolean);
  const kinds = chosen.length ? chosen : [...new Set(spread)];
  const standing = Object.values(display?.vars ?? {}).find(
    ({ show, marker }) => show === "marker" && art.hasMarker(marker),
  );
  return html`<span class="cover" aria-hidden="true">
    ${kinds.map((kind) => html`<${Picture} art=${art} kind=${kind} />`)}
    ${standing && html`<${Marker} art=${art} name=${standing.marker} />`}
  </span>`;
}
