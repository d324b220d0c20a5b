// CodeMirror, as a component.
import * as cm from "../vendor/codemirror.js";
import { html, useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";

const FROM_OUTSIDE = "outside";

const THEME = cm.EditorView.theme({
  "&": { height: "100%", fontSize: "14px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace",
    lineHeight: "1.55",
  },
  ".cm-gutters": { background: "#f7f2e6", color: "#6f6a5e", border: "none" },
  // A wrapped line hangs, so that it is not taken for the next key.
  ".cm-line": { paddingLeft: "calc(10ch + 6px)", textIndent: "-10ch" },
  ".cm-activeLine": { background: "#f7c5311f" },
  ".cm-lintRange-error": { background: "#fde3e0", textDecoration: "underline wavy #c22d25" },
});

const COLOURS = cm.HighlightStyle.define([
  { tag: cm.tags.definition(cm.tags.propertyName), color: "#14606a", fontWeight: "600" },
  { tag: cm.tags.string, color: "#8a4416" },
  { tag: cm.tags.comment, color: "#6f6a5e", fontStyle: "italic" },
  { tag: [cm.tags.separator, cm.tags.punctuation, cm.tags.bracket], color: "#7d7768" },
]);

// Chromium types over coloured text with an inline style, which the content security policy refuses.
const TYPING_OVER = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    if (inputType !== "insertText" || isComposing || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function offsetOf(doc, { line, column }) {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

function diagnostic(doc, problem) {
  const from = offsetOf(doc, problem);
  const word = doc.sliceString(from, doc.lineAt(from).to).match(/^[\w.-]+|^.?/)[0];
  return { from, to: from + word.length, severity: "error", message: problem.message };
}

/** Without `onChange` it is for reading. `jump` is a {line, column} to go to whenever it is a new object. */
export function Editor({ text, onChange, problems, jump, label }) {
  const host = useRef();
  const view = useRef();
  const changed = useRef();
  changed.current = onChange;

  useLayoutEffect(() => {
    // In a shadow root its styles are adopted sheets, which the content security policy allows. A <style> is not.
    const root = host.current.attachShadow({ mode: "open" });
    const extensions = [
      cm.lineNumbers(),
      cm.yaml(),
      cm.syntaxHighlighting(COLOURS),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": label }),
      cm.EditorState.readOnly.of(!onChange),
      cm.highlightActiveLine(),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      THEME,
    ];
    const editing = [
      cm.history(),
      cm.lintGutter(),
      TYPING_OVER,
      cm.keymap.of([cm.indentWithTab]),
      // Text that came from another tab is not written back: that tab may have typed more since.
      cm.EditorView.updateListener.of(
        ({ docChanged, state, transactions }) =>
          docChanged &&
          !transactions.some((each) => each.isUserEvent(FROM_OUTSIDE)) &&
          changed.current(state.doc.toString()),
      ),
    ];
    view.current = new cm.EditorView({
      doc: text,
      parent: root,
      root,
      extensions: [extensions, onChange ? editing : []],
    });
    return () => view.current.destroy();
  }, []);

  // As a change, not a new state, so that undo brings back what a new start replaced.
  useLayoutEffect(() => {
    const { doc } = view.current.state;
    if (doc.toString() !== text)
      view.current.dispatch({ changes: { from: 0, to: doc.length, insert: text }, userEvent: FROM_OUTSIDE });
  }, [text]);

  useEffect(() => {
    const { state } = view.current;
    if (problems)
      view.current.dispatch(
        cm.setDiagnostics(
          state,
          problems.map((problem) => diagnostic(state.doc, problem)),
        ),
      );
  }, [problems]);

  useEffect(() => {
    if (!jump) return;
    view.current.dispatch({
      selection: { anchor: offsetOf(view.current.state.doc, jump) },
      scrollIntoView: true,
    });
    view.current.focus();
  }, [jump]);

  return html`<div ref=${host} class="editor" />`;
}
