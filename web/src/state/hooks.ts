import { useEffect, useMemo, useRef, useState } from 'react';
import { ask } from '../api/client';
import type { About, Entries, Entry, Language, Syntax } from '../api/types';
import { isLanguage } from '../model/paths';
import { type Buffer, load, unsavedOf, useWorkspace } from './workspace';

/** A ref that always holds the value of the latest render. */
export function useLatest<T>(value: T) {
  const ref = useRef(value);
  useEffect(() => {
    ref.current = value;
  });
  return ref;
}

/**
 * The answer to the latest question. It is asked `delay` ms after `key` stops changing, and an earlier one is given up.
 * The last answer stays while the next is `pending`, unless `subject` has changed.
 */
export function useAnswer<T>(question: ((signal: AbortSignal) => Promise<T>) | undefined, key: string, delay = 0, subject = '') {
  const [last, setLast] = useState<{ key: string; subject: string; value: T }>();
  const latest = useLatest({ question, last });
  const wanted = question !== undefined;
  useEffect(() => {
    const stop = new AbortController();
    const put = async () => {
      const value = await latest.current.question?.(stop.signal);
      if (value !== undefined && !stop.signal.aborted) setLast({ key, subject, value });
    };
    const timer = setTimeout(() => void put(), latest.current.last?.subject === subject ? delay : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [key, subject, delay, wanted, latest]);
  const value = wanted && last?.subject === subject ? last.value : undefined;
  return { value, pending: wanted && (last?.key !== key || last.subject !== subject) };
}

export function useBuffer(path: string): Buffer | undefined {
  const buffer = useWorkspace((state) => state.buffers[path]);
  const wanted = path !== '' && !buffer;
  useEffect(() => {
    if (wanted) void load(path);
  }, [path, wanted]);
  return buffer;
}

/** The files that aren't saved, and a key that changes whenever they or the folder do. */
export function useUnsaved() {
  const buffers = useWorkspace((state) => state.buffers);
  const revision = useWorkspace((state) => state.revision);
  return useMemo(() => {
    const files = Object.fromEntries(unsavedOf(buffers).map(([path, { text }]) => [path, text]));
    return { files, key: revision + JSON.stringify(files) };
  }, [buffers, revision]);
}

/** For components under App, which shows none until this has come. */
export const useAbout = () => useWorkspace((state) => state.about) as About;

const references = new Map<Language, Promise<Entries>>();
const none: Entry[] = [];

export function useReference(syntax: Syntax): Entry[] {
  const fetchOnce = async (language: Language) => {
    const found = references.get(language) ?? ask('reference', { language });
    references.set(language, found);
    if ((await found).problems) references.delete(language);
    return found;
  };
  return useAnswer(isLanguage(syntax) ? () => fetchOnce(syntax) : undefined, '', 0, syntax).value?.entries ?? none;
}

/** Calls `action` when a key is pressed with Ctrl or Cmd, outside dialogs. */
export function useShortcut(key: string, action: (event: KeyboardEvent) => void) {
  const latest = useLatest(action);
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.key.toLowerCase() !== key || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
      // What is typed to search, or isn't added yet, is for the browser to undo.
      if (
        'zy'.includes(key) &&
        event.target instanceof HTMLInputElement &&
        event.target.value &&
        event.target.matches('[type=search], .adder')
      )
        return;
      event.preventDefault();
      latest.current(event);
    };
    window.addEventListener('keydown', listen);
    return () => window.removeEventListener('keydown', listen);
  }, [key, latest]);
}
