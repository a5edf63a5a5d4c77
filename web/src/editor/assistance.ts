// Type-ahead and signature help.

import { type Completion, type CompletionContext, type CompletionResult, snippetCompletion } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { EditorState, type Extension, StateField } from '@codemirror/state';
import { showTooltip, type Tooltip } from '@codemirror/view';
import type { Entry } from '../api/types';
import { typeLabel } from '../ui/Grid';
import { keywords } from './languages';
import { callAt, fieldCode, paramCode, parametersOf, simpleName, snippetOf, type Vocabulary } from './vocabulary';

/** The classes whose methods a field of each type has. A field that is read as it is used is most often text. */
const text = ['String', 'CharSequence'];
const numbers = ['BigDecimal', 'Number', 'Double'];
const dates = ['LocalDate', 'LocalDateTime', 'Date'];
const classesOfType: Record<string, string[]> = {
  string: text,
  integer: ['Long', 'Number', 'Double'],
  number: ['Double', 'Number'],
  decimal: numbers,
  date: dates,
  timestamp: dates,
  time: ['LocalTime'],
  list: ['List', 'Collection', 'Iterable', 'Array'],
  record: ['Map'],
};
const everyday = [...text, ...numbers, 'List', 'Collection', 'Iterable', 'Array', 'Map', 'Math', ...dates];

const rank = (entry: Entry, classes = everyday) => {
  const place = classes.indexOf(simpleName(entry.class));
  return place < 0 ? classes.length : place;
};

function offer(entry: Entry, boost = 0): Completion {
  const detail = entry.kind === 'constant' ? '' : /\(.*/.exec(entry.signatures[0] ?? '')?.[0];
  const type = entry.kind === 'constant' ? 'constant' : 'function';
  return snippetCompletion(snippetOf(entry, entry.name), { label: entry.name, detail, info: entry.doc, type, boost });
}

function members(vocabulary: Vocabulary, receiver: string): Completion[] {
  const { library, inputs, syntax } = vocabulary;
  const word = /\w*$/.exec(receiver)?.[0];
  const statics = library.filter(
    (entry) => entry.kind !== 'method' && entry.kind !== 'constructor' && simpleName(entry.class) === word,
  );
  if (word && statics.length > 0) return statics.map((entry) => offer(entry));
  const field = inputs.find(({ name }) => receiver.endsWith(fieldCode(syntax, name)));
  const own = /['"]$/.test(receiver) ? text : classesOfType[field?.type ?? ''];
  const classes = [...(own ?? everyday), 'Object'];
  const byName = new Map<string, Completion>();
  for (const entry of library.filter(({ kind }) => kind === 'method').sort((a, b) => rank(a, classes) - rank(b, classes))) {
    const place = rank(entry, classes);
    if (!byName.has(entry.name) && (!own || place < classes.length)) byName.set(entry.name, offer(entry, place < 2 ? 2 : -place));
  }
  return [...byName.values()];
}

function complete(context: CompletionContext, vocabulary: Vocabulary): CompletionResult | null {
  const { syntax, inputs, outputs, params, library, own, tables = [] } = vocabulary;
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const fields = [...new Map([...outputs, ...inputs].map((field) => [field.name, field])).values()];
  const names = fields.map(({ name, type }): Completion => ({
    label: name,
    detail: typeLabel(type),
    type: 'property',
    boost: 9,
  }));
  const from = (typed = '') => context.pos - typed.length;

  const key = /\bdata\[\s*['"]([^'"]*)$/.exec(before);
  if (key) return { from: from(key[1]), options: names };
  const option = /(?:\boptions\.get\(\s*['"]|\bgetVariable\(\s*['"]|\$\{|&(?<!&&))(\w*)$/.exec(before);
  if (option) return { from: from(option[1]), options: params.map((label) => ({ label, type: 'constant' })) };
  if (/string|comment/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;

  const [, receiver = '', typed] = /^(.*[\w\])'"])\??\.(\w*)$/.exec(before) ?? [];
  if (typed !== undefined && !/(?<![\w$])\d+$/.test(receiver)) {
    const hasMethods = (syntax === 'groovy' && !/\bdata$/.test(receiver)) || syntax === 'javascript';
    return { from: from(typed), options: hasMethods ? members(vocabulary, receiver) : names, validFor: /^\w*$/ };
  }
  const word = context.matchBefore(/[A-Za-z_$][\w$]*/);
  // A name that is being declared is a new one.
  if ((!word && !context.explicit) || /\b(var|let|const|def|function|as)\s+\w*$/i.test(before)) return null;
  const classes = new Set(library.filter((entry) => entry.kind === 'static method').map((entry) => simpleName(entry.class)));
  const options: Completion[] = [
    ...names.map((name) => ({ ...name, apply: fieldCode(syntax, name.label) })),
    ...tables.map((name) => ({ label: name, apply: fieldCode(syntax, name), detail: 'table', type: 'class' })),
    ...params.map((name) => ({ label: name, apply: paramCode(syntax, name), detail: 'parameter', type: 'constant' })),
    ...own.map((entry) => offer(entry, 5)),
    ...library.filter((entry) => !entry.class).map((entry) => offer(entry)),
    ...[...classes].map((label) => ({ label, type: 'class', boost: -5 })),
    ...(keywords[syntax] ?? []).map((label) => ({ label, type: 'keyword' })),
  ];
  const known = new Set(options.map(({ label }) => label));
  const inScript = context.state.sliceDoc(0, word?.from ?? context.pos).match(/[A-Za-z_$][\w$]{2,}/g) ?? [];
  for (const label of new Set(inScript)) if (!known.has(label)) options.push({ label, type: 'variable', boost: 3 });
  return { from: word?.from ?? context.pos, options, validFor: /^[\w$]*$/ };
}

function element(tag: string, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function signatureHelp(state: EditorState, { own, library, syntax }: Vocabulary): Tooltip | null {
  const { head } = state.selection.main;
  const call = callAt(state.sliceDoc(0, head));
  if (!call || state.doc.lineAt(head).number - state.doc.lineAt(call.at).number > 1) return null;
  const name = syntax === 'focus' ? call.name.toUpperCase() : call.name;
  const [entry] = [...own, ...library]
    .filter((candidate) => candidate.name === name && (candidate.kind === 'function') !== call.isMember)
    .sort((a, b) => rank(a) - rank(b));
  if (!entry) return null;
  const lines = entry.signatures.slice(0, 4).map((signature) => {
    const parts = parametersOf(signature).flatMap(({ name, optional }, i, all) => {
      const isCurrent = i === call.argument || (i === all.length - 1 && i < call.argument && name.endsWith('...'));
      return [i > 0 ? ', ' : '', element(isCurrent ? 'b' : 'span', '', optional ? `[${name}]` : name)];
    });
    return element('code', '', `${entry.name}(`, ...parts, signature.slice(signature.lastIndexOf(')')));
  });
  return {
    pos: call.at,
    above: true,
    create: () => ({ dom: element('div', 'signature', ...lines, element('p', '', entry.doc)) }),
  };
}

export function assistance(current: () => Vocabulary | undefined): Extension {
  const autocomplete = (context: CompletionContext) => {
    const vocabulary = current();
    return vocabulary ? complete(context, vocabulary) : null;
  };
  const help = StateField.define<Tooltip | null>({
    create: () => null,
    update(shown, change) {
      const vocabulary = current();
      if (!change.docChanged && !change.selection) return shown;
      return vocabulary && !change.isUserEvent('select.pointer') ? signatureHelp(change.state, vocabulary) : null;
    },
    provide: (field) => showTooltip.from(field),
  });
  return [EditorState.languageData.of(() => [{ autocomplete }]), help];
}
