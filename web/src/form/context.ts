import { createContext, useContext } from 'react';
import type { Document } from 'yaml';
import type { Json } from '../api/types';
import type { Graph } from '../model/graph';
import { type Path, setValue } from '../model/yaml';
import { attempt } from '../state/dialogs';

/** What the controls of a form need of the flow or job around them. */
export interface FormHost {
  graph: Graph;
  /** Changes the document. Changes of one group are undone together. */
  apply: (change: (doc: Document) => void, group?: string) => void;
  /** Values to suggest at a path, or with `asKey` for the keys of the map there. */
  offers: (at: Path, asKey?: boolean) => string[];
  problemAt: (at: Path) => string | undefined;
}

export const FormContext = createContext<FormHost | undefined>(undefined);

export function useForm() {
  const host = useContext(FormContext);
  if (!host) throw new Error('a form is outside its FormContext');
  const set = (at: Path, value: Json | undefined) =>
    attempt(() => host.apply((doc) => setValue(doc, at, value), typeof value === 'object' ? undefined : at.join('/')));
  return { ...host, set };
}

const titles: Record<string, string> = {
  params: 'Parameters',
  functions: 'Function files',
  compatible: 'Compatibility mode',
  udf: 'Plug-in',
  sql: 'SQL',
  focus: 'FOCUS',
  javascript: 'JavaScript',
  phixscript: 'PhixScript',
  timezone: 'Time zone',
  master: 'Master File',
};

export const titleOf = (key: string) =>
  Object.hasOwn(titles, key)
    ? (titles[key] ?? key)
    : key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ').replace(/ mb$/, ' (MB)');
