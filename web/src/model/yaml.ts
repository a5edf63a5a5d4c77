// Reading YAML, and changing it so that all but the change stays as it was written.

import { diffArrays } from 'diff';
import { type Document, isAlias, isCollection, isMap, isNode, isScalar, isSeq, parseDocument, Scalar, visit } from 'yaml';
import type { Json, JsonMap } from '../api/types';

export type Path = (string | number)[];

// Every scalar is text, as it is to rowsmith, so 007 and 1.10 keep their spelling.
export const parse = (text: string): Document => parseDocument(text, { schema: 'failsafe', customTags: ['null'], merge: true });

export const isRecord = (value: unknown): value is JsonMap => typeof value === 'object' && !!value && !Array.isArray(value);
export const asMap = (value: unknown): JsonMap => (isRecord(value) ? value : {});
export const asText = (value: Json | undefined) => (value === undefined || typeof value === 'object' ? '' : String(value));
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce((at, key) => (Array.isArray(at) ? at[Number(key)] : asMap(at)[key]), root);
}

/** The entries of a map in the file's order, which a JavaScript object doesn't keep for keys such as 2024. */
export function keysAt(doc: Document, path: Path, value: JsonMap): string[] {
  const node = doc.getIn(path, true);
  const written = isMap(node) ? node.items.map((pair) => String(pair.key)).filter((key) => Object.hasOwn(value, key)) : [];
  return [...new Set([...written, ...Object.keys(value)])];
}

const isFlat = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).every((v) => typeof v === 'string' && /^.{0,40}$/.test(v))
    : true;

function nodeOf(doc: Document, value: Json) {
  const node = doc.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar) {
      // rowsmith refuses a tab outside quotes.
      if (/[\t\n]/.test(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
    Collection(key, collection) {
      const plain: unknown = collection.toJSON();
      collection.flow = isFlat(plain) && (isSeq(collection) || typeof key === 'number') && JSON.stringify(plain).length < 100;
    },
  });
  return node;
}

/** Makes each step of a path but the last a collection of its own: not an alias, a merged key or a lone value. */
function open(doc: Document, path: Path) {
  const data = doc.toJS() as Json;
  if (!isCollection(doc.contents)) doc.contents = doc.createNode({});
  for (let depth = 1; depth < path.length; depth++) {
    const above = path.slice(0, depth);
    const node = doc.getIn(above, true);
    const wantsList = typeof path[depth] === 'number';
    if (wantsList ? isSeq(node) : isMap(node)) {
      if (isMap(node) && node.items.length === 0) node.flow = false;
      continue;
    }
    const value = valueAt(data, above);
    const made = doc.createNode(wantsList ? asList(value) : asMap(value));
    if (isNode(node) && !isAlias(node)) made.commentBefore = node.comment;
    doc.setIn(above, made);
  }
}

/** Sets the value at a path, or with `undefined` removes it. */
export function setValue(doc: Document, path: Path, value: Json | undefined) {
  if (value === undefined && valueAt(doc.toJS() as Json, path) === undefined) return;
  open(doc, path);
  const old = doc.getIn(path, true);
  if (value === undefined) {
    doc.deleteIn(path);
  } else if (typeof value === 'string') {
    const scalar = isScalar(old) ? old : new Scalar(value);
    const lines = value.includes('\n');
    // A block can't hold every text, and parsers differ on those that start with blanks.
    if (lines) scalar.type = /^\n*([ \t]|$)|\r/.test(value) ? Scalar.QUOTE_DOUBLE : Scalar.BLOCK_LITERAL;
    else if (/^$|^\$\{|\t/.test(value)) scalar.type = Scalar.QUOTE_DOUBLE;
    else if (!scalar.type?.startsWith('QUOTE') || scalar.value === '') scalar.type = undefined;
    scalar.value = value;
    doc.setIn(path, scalar);
    if (lines) unfold(doc, path);
  } else {
    const node = nodeOf(doc, value);
    if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    if (isMap(node) && typeof path.at(-1) === 'number') node.flow = isFlat(value);
    doc.setIn(path, node);
  }
}

function unfold(doc: Document, path: Path) {
  for (let depth = 1; depth < path.length; depth++) {
    const node = doc.getIn(path.slice(0, depth), true);
    if (isCollection(node)) node.flow = false;
  }
}

/** Sets a key of a map, and puts it at `place` if it is new. */
export function setKeyAt(doc: Document, path: Path, value: Json, place: number) {
  const isNew = !doc.hasIn(path);
  setValue(doc, path, value);
  const map = doc.getIn(path.slice(0, -1), true);
  if (isNew && isMap(map)) map.items.splice(place, 0, ...map.items.splice(-1));
}

export function renameKey(doc: Document, path: Path, to: string) {
  open(doc, path);
  const map = doc.getIn(path.slice(0, -1), true);
  const pair = isMap(map) ? map.items.find((item) => String(item.key) === path.at(-1)) : undefined;
  if (isScalar(pair?.key)) pair.key.value = to;
  else if (pair) pair.key = new Scalar(to);
}

/** Moves an item of a list, or an entry of a map. */
export function moveItem(doc: Document, path: Path, from: number, to: number) {
  open(doc, [...path, isRecord(valueAt(doc.toJS() as Json, path)) ? '' : 0]);
  const node = doc.getIn(path, true);
  const items: unknown[] = isCollection(node) ? node.items : [];
  items.splice(to, 0, ...items.splice(from, 1));
}

function styleOf(text: string) {
  const [, dashes] = /^(?:steps|tasks|cases):.*\n(?:\s*(?:#.*)?\n)*( *)-/m.exec(text) ?? [];
  return { lineWidth: 0, flowCollectionPadding: /[:-] \{ \w/.test(text), indentSeq: dashes !== '' };
}

const bare = (line: string) => line.replace(/(?<=\S)\s+/g, '');

/** What a document holds, as JSON, if it is valid. */
export function meaningOf(doc: Document): string | undefined {
  try {
    return doc.errors.length > 0 ? undefined : JSON.stringify(doc.toJS());
  } catch {
    return undefined;
  }
}

/** Returns `text` with a change made. Lines that it doesn't touch keep their own spacing. */
export function edit(text: string, change: (doc: Document) => void): string {
  const doc = parse(text);
  const style = styleOf(text);
  const before = doc.toString(style).split('\n');
  change(doc);
  const after = doc.toString(style);

  const passages = passagesOf(text.split('\n'), before);
  let at = 0;
  const kept = diffArrays(before, after.split('\n')).flatMap(({ added, removed, value }) => {
    if (added) return value;
    const end = at + value.length;
    const lines = [];
    while (at < end) {
      const passage = passages.get(at);
      const isWhole = passage && at + passage.length <= end;
      lines.push(...(isWhole ? passage.written : before.slice(at, at + 1)));
      at += isWhole ? passage.length : 1;
    }
    return removed ? [] : lines;
  });
  return meaningOf(parse(kept.join('\n'))) === meaningOf(doc) ? kept.join('\n') : after;
}

/** How the file has each run of printed lines, by the place of the run's first. Most runs are one line. */
function passagesOf(written: string[], printed: string[]) {
  const passages = new Map<number, { length: number; written: string[] }>();
  let [w, p, firstW, firstP] = [0, 0, 0, 0];
  const close = () => {
    if (p === firstP) return;
    passages.set(firstP, { length: p - firstP, written: written.slice(firstW, w) });
    [firstW, firstP] = [w, p];
  };
  for (const { added, removed, count } of diffArrays(written.map(bare), printed.map(bare))) {
    if (added) p += count;
    else if (removed) w += count;
    else {
      for (let i = 0; i < count; i++) {
        close();
        [w, p] = [w + 1, p + 1];
        close();
      }
    }
  }
  close();
  return passages;
}

/** The path of the innermost value or key at an offset. */
export function pathAt(doc: Document, offset: number): Path {
  const path: Path = [];
  const start = (node: unknown) => (isNode(node) ? (node.range?.[0] ?? Infinity) : Infinity);
  for (let node: unknown = doc.contents; ;) {
    if (isMap(node)) {
      const pair = node.items.findLast((item) => start(item.key) <= offset);
      if (!pair) return path;
      path.push(String(pair.key));
      node = pair.value;
    } else if (isSeq(node)) {
      const index = node.items.findLastIndex((item) => start(item) <= offset);
      if (index < 0) return path;
      path.push(index);
      node = node.items[index];
    } else return path;
  }
}

/** Where the value at a path starts, or the nearest one above it. */
export function offsetOf(doc: Document, path: Path): number {
  const node = doc.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : path.length > 0 ? offsetOf(doc, path.slice(0, -1)) : 0;
}

/** The YAML of the value at a path, with its quotes and comments. */
export function printAt(doc: Document, path: Path): string {
  const node = doc.getIn(path, true);
  const part = parse('');
  try {
    part.contents = isNode(node) ? node : null;
    return isNode(node) && node.toJSON() !== null ? part.toString(styleOf('')) : '';
  } catch {
    // It has an alias of something outside it.
    return print(valueAt(doc.toJS() as Json, path) ?? null);
  }
}

export function setYaml(doc: Document, path: Path, text: string) {
  open(doc, path);
  doc.setIn(path, parse(text).contents);
  if (text.trim().includes('\n')) unfold(doc, path);
}

export const print = (value: Json) => {
  const doc = parse('');
  doc.contents = nodeOf(doc, value);
  return doc.toString(styleOf(''));
};
