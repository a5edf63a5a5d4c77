import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, snippet } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, Transaction } from '@codemirror/state';
import * as view from '@codemirror/view';
import { type Ref, useEffect, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Problem, Syntax } from '../api/types';
import { useLatest } from '../state/hooks';
import { assistance } from './assistance';
import { highlighting, languageOf } from './languages';
import type { Vocabulary } from './vocabulary';

const { EditorView } = view;

export const styleNonce = document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? '';

export interface EditorHandle {
  /** Puts a snippet in place of the selection, or of a range. */
  insert(template: string, from?: number, to?: number): void;
}

interface Props {
  label: string;
  syntax: Syntax;
  value: string;
  onChange: (value: string) => void;
  /** Places in the text as it was when this array was made. */
  problems?: Problem[];
  vocabulary?: Vocabulary;
  placeholder?: string;
  readOnly?: boolean;
  /** Puts the cursor at an offset, whenever this object changes. */
  reveal?: { offset: number };
  ref?: Ref<EditorHandle>;
}

const fromOutside = Annotation.define<boolean>();

/** The smallest single change that turns one text into another, so that the cursor stays where it can. */
function difference(old: string, text: string) {
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export function CodeEditor(props: Props) {
  const { label, syntax, value, problems, placeholder = '', readOnly = false, reveal, ref } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<view.EditorView>(null);
  const latest = useLatest(props);

  useLayoutEffect(() => {
    const extensions = [
      EditorView.cspNonce.of(styleNonce),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      EditorState.readOnly.of(readOnly),
      [view.lineNumbers(), view.drawSelection(), view.highlightActiveLine(), view.highlightSpecialChars()],
      [view.placeholder(placeholder), view.tooltips({ position: 'fixed' }), highlightSelectionMatches(), search({ top: true })],
      [history(), bracketMatching(), languageOf(syntax), highlighting],
      syntax === 'text' ? [] : [closeBrackets(), indentOnInput(), autocompletion(), assistance(() => latest.current.vocabulary)],
      view.keymap.of([
        { key: 'Tab', run: acceptCompletion },
        ...closeBracketsKeymap,
        // Ctrl+Enter runs the flow.
        ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
          latest.current.onChange(state.doc.toString());
      }),
    ];
    const made = new EditorView({ doc: latest.current.value, extensions, parent: parent.current ?? undefined });
    editor.current = made;
    return () => made.destroy();
  }, [label, syntax, placeholder, readOnly, latest]);

  useLayoutEffect(() => {
    const old = editor.current?.state.doc.toString() ?? value;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    if (old !== value) editor.current?.dispatch({ changes: difference(old, value), annotations });
  }, [value]);

  const marks = JSON.stringify(problems ?? []);
  useEffect(() => {
    const state = editor.current?.state;
    if (!state) return;
    const within = (offset = 0) => Math.min(offset, state.doc.length);
    const diagnostics = (JSON.parse(marks) as Problem[]).map(({ from, to, message, hints = [] }) => ({
      from: within(from),
      to: Math.max(within(from), within(to)),
      severity: 'error' as const,
      message: [message, ...hints].join('\n'),
    }));
    editor.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [marks, label]);

  useEffect(() => {
    if (!reveal || !editor.current) return;
    editor.current.dispatch({
      selection: { anchor: Math.min(reveal.offset, editor.current.state.doc.length) },
      scrollIntoView: true,
    });
    editor.current.focus();
  }, [reveal]);

  useImperativeHandle(ref, () => ({
    insert(template, from, to) {
      const target = editor.current;
      if (!target || readOnly) return;
      const { main } = target.state.selection;
      snippet(template)(target, null, from ?? main.from, to ?? from ?? main.to);
      // A dialog that is closing would take the focus back.
      target.focus();
      requestAnimationFrame(() => target.focus());
    },
  }));

  return <div ref={parent} className="code" />;
}
