// What a script can name, and how each is written in its language.

import type { Entry, Field, Syntax } from '../api/types';

export interface Vocabulary {
  syntax: Syntax;
  inputs: Field[];
  outputs: Field[];
  params: string[];
  /** The language's own functions, and those of the flow's function files. */
  library: Entry[];
  own: Entry[];
  /** For SQL, the steps that it can use as tables. */
  tables?: string[];
}

const isWord = (name: string) => /^[A-Za-z_]\w*$/.test(name);
const single = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
export const quotedName = (name: string) => `"${name.replaceAll('"', '""')}"`;

const sqlKeywords = new Set(
  `all and any array as asc both case cast check column constraint create default desc distinct do else end except false
  fetch for from group having in into is join leading left like limit not null offset on only or order primary right select
  some table then to true union unique using when where window with`.split(/\s+/),
);

export function fieldCode(syntax: Syntax, name: string): string {
  switch (syntax) {
    case 'groovy':
      return `data[${single(name)}]`;
    case 'javascript':
      return isWord(name) ? name : `this[${single(name)}]`;
    case 'phixscript':
      return `in.${isWord(name) ? name : quotedName(name)}`;
    default:
      return isWord(name) && !(syntax === 'sql' && sqlKeywords.has(name.toLowerCase())) ? name : quotedName(name);
  }
}

export const outputCode = (syntax: Syntax, name: string) => fieldCode(syntax, name).replace(/^in\./, '_out.');

export function paramCode(syntax: Syntax, name: string): string {
  const spellings: Partial<Record<Syntax, string>> = {
    groovy: `options.get(${single(name)})`,
    javascript: `getVariable(${single(name)}, '')`,
    focus: `&${name}`,
    phixscript: `_context.${name}`,
  };
  return spellings[syntax] ?? `\${${name}}`;
}

/** The parameters in a signature, such as "substr(text, from[, length])". */
export function parametersOf(signature: string): { name: string; optional: boolean }[] {
  const list = /\((.*)\)/.exec(signature)?.[1] ?? '';
  const optionalFrom = list.search(/\[(?!\])/);
  return [...list.matchAll(/(?:[^,[\]]|\[\])+/g)]
    .map((part) => ({ name: part[0].trim(), optional: optionalFrom >= 0 && part.index > optionalFrom }))
    .filter(({ name }) => name !== '');
}

export const simpleName = (className: string) => className.slice(className.lastIndexOf('.') + 1);

/** What is written before a call's arguments. */
export function calleeOf(entry: Entry): string {
  if (entry.kind === 'method') return `.${entry.name}`;
  if (entry.kind === 'constructor') return `new ${entry.class}`;
  return entry.kind === 'function' || !entry.class ? entry.name : `${simpleName(entry.class)}.${entry.name}`;
}

export const literal = (text: string) => text.replace(/[{}]/g, '\\$&');

/** A call as a CodeMirror snippet, in which Tab goes from argument to argument. */
export function snippetOf(entry: Entry, callee = calleeOf(entry)): string {
  if (entry.kind === 'constant') return literal(callee);
  const required = parametersOf(entry.signatures[0] ?? '').filter(({ optional }) => !optional);
  const holes = required.map(({ name }, i) => `\${${i + 1}:${/\w+/.exec(name)?.[0] ?? ''}}`);
  return `${literal(callee)}(${holes.join(', ')})\${}`;
}

/** The call that the cursor is in, given the text before it: its name, and which argument. */
export function callAt(before: string): { name: string; isMember: boolean; argument: number; at: number } | undefined {
  const open: { at: number; argument: number; bracket: string }[] = [];
  for (const token of before.matchAll(
    /\/\/.*|^-\*.*|\/\*[^]*?(?:\*\/|$(?![^]))|'(?:\\.|[^'\n])*'?|"(?:\\.|[^"\n])*"?|[()[\]{},]/gm,
  )) {
    const top = open.at(-1);
    if ('([{'.includes(token[0])) open.push({ at: token.index, argument: 0, bracket: token[0] });
    else if (')]}'.includes(token[0])) open.pop();
    else if (token[0] === ',' && top) top.argument++;
  }
  const call = open.findLast(({ bracket }) => bracket !== '[');
  const callee = call?.bracket === '(' ? /(\.?)(\w+)\s*$/.exec(before.slice(Math.max(0, call.at - 100), call.at)) : null;
  return call && callee
    ? { name: callee[2] ?? '', isMember: callee[1] === '.', argument: call.argument, at: call.at }
    : undefined;
}
