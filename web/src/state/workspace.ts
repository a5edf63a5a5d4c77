// The folder, the files that are open, and their changes.

import { create } from 'zustand';
import * as client from '../api/client';
import type { About, FileEntry } from '../api/types';
import { baseName, isWithin } from '../model/paths';
import { choose } from './dialogs';

export interface Buffer {
  text: string;
  saved: string;
  /** The version on disk that `saved` is, or '' if there is no file yet. */
  version: string;
  crlf: boolean;
  locked?: string;
  /** Why it couldn't be read. */
  failure?: string;
  /** The tab that last changed it, and so saves it. */
  owner?: string;
}

interface Change {
  path: string;
  text: string;
  /** Changes of one group in quick succession are undone together. */
  group?: string;
  time: number;
}

interface Workspace {
  about?: About;
  files: FileEntry[];
  cut: boolean;
  /** Counts the changes seen on disk. */
  revision: number;
  offline?: string;
  buffers: Record<string, Buffer>;
  tabs: string[];
  active?: string;
  history: Record<string, { undo: Change[]; redo: Change[] }>;
}

export const useWorkspace = create<Workspace>(() => ({ files: [], cut: false, revision: 0, buffers: {}, tabs: [], history: {} }));
const { getState: get, setState: set } = useWorkspace;

const put = (path: string, buffer: Buffer) => set({ buffers: { ...get().buffers, [path]: buffer } });
const without = <T>(all: Record<string, T>, gone: (path: string, item: T) => boolean) =>
  Object.fromEntries(Object.entries(all).filter(([path, item]) => !gone(path, item)));

const isDirty = (buffer: Buffer) => buffer.text !== buffer.saved;
export const unsavedOf = (buffers: Record<string, Buffer>, tab?: string) =>
  Object.entries(buffers).filter(([path, buffer]) => isDirty(buffer) && (!tab || path === tab || buffer.owner === tab));

export async function start() {
  try {
    set({ about: await client.about() });
  } catch (error) {
    return set({ offline: client.messageOf(error) });
  }
  await refresh();
  const { tabs = [], active } = JSON.parse(sessionStorage.getItem('tabs') ?? '{}') as Partial<Workspace>;
  for (const path of [...tabs, active]) if (get().files.some((file) => file.path === path)) open(path ?? '');
  useWorkspace.subscribe((now, before) => {
    if (now.tabs === before.tabs && now.active === before.active) return;
    sessionStorage.setItem('tabs', JSON.stringify({ tabs: now.tabs, active: now.active }));
  });
}

/** Looks at the folder again, and reloads the files that changed there and not here. */
export async function refresh() {
  try {
    const { files, cut } = await client.listFiles();
    const before = get().files;
    if (get().offline) set({ offline: undefined });
    if (JSON.stringify(files) === JSON.stringify(before)) return;
    set({ files, cut, revision: get().revision + 1 });
    const stamp = (all: FileEntry[], path: string) => all.find((file) => file.path === path)?.stamp;
    const changed = Object.keys(get().buffers).filter((path) => stamp(files, path) !== stamp(before, path));
    await Promise.all(changed.map((path) => read(path)));
  } catch (error) {
    set({ offline: client.messageOf(error) });
  }
}

async function read(path: string, discard = false) {
  const before = get().buffers[path];
  let buffer: Buffer;
  try {
    const { text, version, locked } = await client.readFile(path);
    const plain = text.replace(/\r\n?/g, '\n');
    buffer = { text: plain, saved: plain, version, locked, crlf: text.includes('\r\n') };
  } catch (error) {
    const missing = error instanceof client.Refusal && error.status === 404;
    buffer = { text: '', saved: '', version: '', crlf: false, failure: missing ? undefined : client.messageOf(error) };
  }
  const now = get().buffers[path];
  if (discard || !now || (!isDirty(now) && now.version === before?.version)) put(path, buffer);
}

export async function load(path: string) {
  if (!get().buffers[path]) await read(path);
}

export function open(path: string) {
  const { tabs } = get();
  set({ tabs: tabs.includes(path) ? tabs : [...tabs, path], active: path });
}

function forget(gone: (path: string) => boolean) {
  const { tabs, active, buffers, history } = get();
  const left = tabs.filter((tab) => !gone(tab));
  set({
    tabs: left,
    active: active && gone(active) ? (left[tabs.indexOf(active)] ?? left.at(-1)) : active,
    buffers: without(buffers, (path, buffer) => gone(path) || (buffer.owner !== undefined && gone(buffer.owner))),
    history: without(history, gone),
  });
}

export async function close(tab: string) {
  if (unsavedOf(get().buffers, tab).length > 0) {
    const answer = await choose(`Save ${baseName(tab)}?`, 'It has changes that aren’t saved.', 'Discard', 'Save');
    if (!answer || (answer === 'Save' && !(await save(tab)))) return;
  }
  forget((path) => path === tab);
}

const pause = 1000;
const mostUndos = 500;

/** Changes a file on behalf of the tab that is open. */
export function change(path: string, text: string, group?: string) {
  const { buffers, history, active = path } = get();
  const buffer = buffers[path];
  if (!buffer || buffer.locked || buffer.text === text) return;
  const undo = (history[active]?.undo ?? []).slice(-mostUndos);
  const last = undo.at(-1);
  const time = Date.now();
  if (group && last?.group === group && last.path === path && time - last.time < pause) undo.splice(-1, 1, { ...last, time });
  else undo.push({ path, text: buffer.text, group, time });
  set({
    buffers: { ...buffers, [path]: { ...buffer, text, owner: active } },
    history: { ...history, [active]: { undo, redo: [] } },
  });
}

export function travel(way: 'undo' | 'redo') {
  const { buffers, history, active = '' } = get();
  const stacks = history[active];
  const last = stacks?.[way].at(-1);
  const buffer = buffers[last?.path ?? ''];
  if (!stacks || !last || !buffer) return;
  const back = way === 'undo' ? 'redo' : 'undo';
  const moved = {
    ...stacks,
    [way]: stacks[way].slice(0, -1),
    [back]: [...stacks[back], { ...last, text: buffer.text, time: 0 }],
  };
  set({ history: { ...history, [active]: moved } });
  put(last.path, { ...buffer, text: last.text, owner: active });
}

/** Takes a file as it is on disk, in a way that can be undone. */
async function reload(path: string) {
  const mine = get().buffers[path]?.text ?? '';
  await read(path, true);
  const theirs = get().buffers[path];
  if (!theirs) return;
  put(path, { ...theirs, text: mine });
  change(path, theirs.text);
}

/** Saves what a tab has changed, or everything. It reports whether the files on disk are now those that were shown. */
export async function save(tab?: string): Promise<boolean> {
  for (const [path, { text, crlf, version }] of unsavedOf(get().buffers, tab)) {
    const body = crlf ? text.replaceAll('\n', '\r\n') : text;
    let written;
    try {
      written = await client.writeFile(path, body, version);
    } catch (error) {
      if (!client.isConflict(error)) throw error;
      const detail = 'Something else changed it after you opened it. Which version do you want to keep? A reload can be undone.';
      const answer = await choose(`${baseName(path)} has changed on disk`, detail, 'Overwrite with mine', 'Reload from disk');
      if (answer === 'Reload from disk') await reload(path);
      if (answer !== 'Overwrite with mine') return false;
      written = await client.writeFile(path, body, '*');
    }
    const now = get().buffers[path];
    if (now) put(path, { ...now, saved: text, version: written.version });
  }
  await refresh();
  return true;
}

/** Writes a new file, and asks before it replaces one. It reports whether it did. */
export async function createFile(path: string, body: string | Blob): Promise<boolean> {
  try {
    await client.writeFile(path, body, '');
  } catch (error) {
    if (!client.isConflict(error)) throw error;
    if (!(await choose(`Replace ${baseName(path)}?`, `There is already a file ${path}.`, 'Replace'))) return false;
    await client.writeFile(path, body, '*');
  }
  if (get().buffers[path]) await read(path, true);
  await refresh();
  return true;
}

export async function move(path: string, to: string) {
  await client.moveFile(path, to);
  const moved = (old: string) => (isWithin(old, path) ? to + old.slice(path.length) : old);
  const { tabs, active, buffers, history } = get();
  set({
    tabs: tabs.map(moved),
    active: active && moved(active),
    buffers: Object.fromEntries(Object.entries(buffers).map(([p, b]) => [moved(p), { ...b, owner: b.owner && moved(b.owner) }])),
    history: without(history, (tab) => isWithin(tab, path)),
  });
  await refresh();
}

export async function remove(path: string) {
  await client.removeFile(path);
  forget((other) => isWithin(other, path));
  await refresh();
}

/** Forgets a file's changes, as they have gone to another. */
export function revert(path: string) {
  const buffer = get().buffers[path];
  if (buffer) put(path, { ...buffer, text: buffer.saved });
}
