// The workshop: one game's sets of rules, said as sentences.
import { html, useEffect, useMemo, useState } from "../vendor/preact.js";
import { get, getOnce } from "../lib/api.js";
import { useLoad, useTask, useTitle } from "../lib/hooks.js";
import { settings } from "../lib/storage.js";
import { KeyField, Select } from "../start/fields.js";
import { byHouseRules } from "../start/home.js";
import { launch, usualSeats } from "../start/launch.js";
import { RulesDialog } from "../table/rules.js";
import { Icon } from "../ui/icons.js";
import { Failure, TopBar, Trouble, Waiting } from "../ui/notices.js";
import { useAnswer, useTabState } from "./asking.js";
import { filesOf } from "./files.js";
import { newId } from "./ids.js";
import { unpacked } from "./links.js";
import { NewRule, useDraft } from "./new-rule.js";
import { Playtest } from "./playtest.js";
import { requestOf, useReview } from "./review.js";
import { patchAddress, RuleList } from "./rule-list.js";
import { SetPicker } from "./set-picker.js";
import { isForgetful, newSet, receiveSet, useSets } from "./sets.js";
import { FilesDialog, OpenFiles, save, ShareDialog } from "./sharing.js";
import { Remark } from "./wording.js";

const TWO_COLUMNS = "(min-width: 861px)";
const CLOSED = "This server plays only its own house rules, so its workshop is closed.";
const FORGETFUL = "This browser is not keeping your rules. Download or share them before you close the page.";
const OFFLINE = "The connection is lost. Your rules are kept, and the page is trying again.";

// The editor is most of the site's download, so it is fetched only when it is wanted.
function LazyPatch(props) {
  const { value, error } = useLoad(() => import("./patch.js"), []);
  return value ? html`<${value.Patch} ...${props} />` : html`<${Waiting} error=${error} />`;
}

function Desk({ game, sets, set, onPick }) {
  const { variant, server, shipped } = game;
  const review = useReview(game, [set]);
  const draft = useDraft(variant);
  const [dialog, setDialog] = useState(null);
  const close = () => setDialog(null);
  const playing = useTask();
  const nextPatch = useMemo(() => ({ id: newId() }), []);
  const request = requestOf(game, [set]);
  const files = filesOf(set, shipped);

  const play = () =>
    draft.holdsBack() ||
    playing.run(() => launch(variant, usualSeats(review.merged.players, settings.get().name), request));
  const invite = () => draft.holdsBack() || (location.hash = `#/new/${variant.id}?set=${set.id}`);
  const opened = (id, setId) =>
    id === variant.id ? onPick(setId) : (location.hash = `#/workshop/${id}?set=${setId}`);

  return html`<main class="page desk">
      <section class="panel saying" aria-label="Say a rule">
        <${KeyField} server=${server} />
        <${NewRule} game=${game} sets=${[set]} set=${set} review=${review} draft=${draft}
          folded=${set.rules.length > 0 && !matchMedia(TWO_COLUMNS).matches} onKept=${() => onPick(set.id)} />
        <p class="aside">
          <a href="help/sentences" target="_blank">What can I say?</a>
          <a href=${patchAddress(set, nextPatch)}>Write a rule in YAML</a>
        </p>
      </section>
      <section class="keeping" aria-label="Your rules">
        <${SetPicker} sets=${sets} set=${set} onPick=${onPick} />
        <${Trouble} error=${review.error} />
        ${review.faults.map(({ rules, text }) => !rules.length && html`<${Remark} sort="fault">${text}<//>`)}
        ${!set.rules.length && html`<p class="empty">No rules yet. Say one, and it is kept here.</p>`}
        <${RuleList} key=${set.id} game=${game} sets=${[set]} set=${set} review=${review} />
        <div class="buttons">
          <button disabled=${!set.rules.length} onClick=${() => setDialog("share")}><${Icon} name="phone" />Share</button>
          <button disabled=${!files.length} onClick=${() => (files.length > 1 ? setDialog("files") : save(files[0]))}>
            <${Icon} name="download" />Download</button>
          <button onClick=${() => setDialog("rules")}><${Icon} name="book" />All the rules</button>
          <${OpenFiles} game=${game} onOpened=${opened} />
        </div>
        <section class="panel" aria-label="Playtest">
          <h2>Playtest</h2>
          <${Playtest} key=${set.id} request=${review.ready ? request : null} players=${review.merged.players} />
        </section>
        <p class="aside"><a href="help">Help</a><a href="docs">API</a></p>
      </section>
      <footer hidden=${!set.rules.length}>
        ${review.offline && html`<${Remark} sort="doubt">${OFFLINE}<//>`}
        <${Trouble} error=${playing.error} />
        ${review.faults.length > 0 && html`<p class="note">Mend or untick the rules marked in red, and then play.</p>`}
        <button disabled=${!review.ready || playing.busy} onClick=${play}><${Icon} name="robot" />Play a robot</button>
        <button class="primary" disabled=${!review.ready} onClick=${invite}>
          <${Icon} name="play" />Play with friends</button>
      </footer>
    </main>
    ${dialog === "share" && html`<${ShareDialog} set=${set} onClose=${close} />`}
    ${dialog === "files" && html`<${FilesDialog} game=${game} set=${set} onClose=${close} />`}
    ${dialog === "rules" && html`<${RulesDialog} variant=${review.merged} onClose=${close} />`}`;
}

function Bench({ game, wanted, editing }) {
  const { variant, variants } = game;
  const sets = useSets(variant.id);
  const [picked, setPicked] = useTabState(`set.${variant.id}`, null);
  const [asked, setAsked] = useState(wanted);
  const blank = useMemo(() => newSet(variant.id), [sets.length]);
  const set =
    sets.find(({ rules }) => rules.some(({ id }) => id === editing)) ??
    sets.find(({ id }) => id === (asked ?? picked)) ??
    sets.at(-1) ??
    blank;
  function pick(id) {
    setAsked(null);
    setPicked(id);
  }
  // The address has done its work, and must not undo a later choice of set when the page is reloaded.
  useEffect(() => {
    if (!wanted) return;
    pick(wanted);
    history.replaceState(null, "", `#/workshop/${variant.id}`);
  }, []);

  return html`<div class=${editing ? "workshop patching" : "workshop"}>
    <${TopBar} title="Workshop">
      <${Select} aria-label="Game" value=${variant.id} choices=${variants.map(({ id, title }) => [id, title])}
        onChange=${(id) => (location.hash = `#/workshop/${id}`)} />
    <//>
    ${isForgetful() && html`<${Remark} sort="fault">${FORGETFUL}<//>`}
    ${
      editing
        ? html`<${LazyPatch} game=${game} set=${set} id=${editing} />`
        : html`<${Desk} game=${game} sets=${sets} set=${set} onPick=${pick} />`
    }
  </div>`;
}

async function load({ variantId, code, set }) {
  const [{ variants }, server] = await Promise.all([get("variants"), getOnce("server")]);
  const id = variantId ?? byHouseRules(variants)[0].id;
  const [variant, { house_rules: shipped }] = await Promise.all([
    get(`variants/${id}`),
    get(`house-rules?variant=${id}`),
  ]);
  const wanted = code === null ? set : receiveSet({ variant: id, ...(await unpacked(code)) });
  return { game: { variants, server, variant, shipped }, wanted };
}

/** `params` may have `rules`, a shared set to keep; `set`, one to open; or `edit`, a rule to edit as YAML. */
export function Workshop({ variantId, params }) {
  useTitle("Workshop");
  const question = { variantId, code: params.get("rules"), set: params.get("set") };
  const { value, error } = useAnswer(load, question);
  if (!value) return html`<${Waiting} error=${error} />`;
  if (!value.game.server.posted_rules) return html`<${Failure} error=${{ message: CLOSED }} />`;
  return html`<${Bench} ...${value} editing=${params.get("edit")?.match(/^\w{1,30}$/)?.[0]} />`;
}
