// A flow's steps or a job's tasks, and the links between them.

import type { Document } from 'yaml';
import type { Json, JsonMap } from '../api/types';
import { stemOf } from './paths';
import { asList, asMap, asText, isRecord, parse, type Path, valueAt } from './yaml';

export const conditions = ['after', 'on_failure', 'after_any', 'after_end'] as const;
export type Condition = (typeof conditions)[number];

/** The kinds of step and of task that there are, and those of the steps that take no rows. */
export interface Kinds {
  steps: string[];
  tasks: string[];
  sources: string[];
}

/** The keys of a step or a task that the canvas and the head of its editor stand for. */
export const drawnKeys: string[] = ['name', 'from', 'errors', ...conditions];

export interface Step {
  name: string;
  kind: string;
  /** Where it is in the file. */
  path: ['steps' | 'tasks', number];
  keys: JsonMap;
  spec: Json | undefined;
  isSource: boolean;
  /** The steps or outlets that it takes rows from, whether it names them or not. */
  from: string[];
}

export interface Link {
  source: string;
  outlet: string;
  target: string;
  /** A pipe brings rows that a step looks up or joins, apart from its own. */
  role: 'from' | 'pipe' | Condition;
  /** For a pipe, the key that names it. */
  at?: Path;
}

export interface Graph {
  doc: Document;
  data: JsonMap;
  list: 'steps' | 'tasks';
  steps: Step[];
  links: Link[];
  /** Why the text can't be shown as steps. */
  broken?: { message: string; from: number; to: number };
}

export function readGraph(text: string, kinds: Kinds): Graph {
  const doc = parse(text);
  const [error] = doc.errors;
  try {
    if (error) throw error;
    return graphOf(doc, kinds);
  } catch (cause) {
    const [from, to] = error?.pos ?? [0, 0];
    const message = (cause as Error).message.replace(/:\n[^]*/, '');
    return { doc, data: {}, list: 'steps', steps: [], links: [], broken: { message, from, to } };
  }
}

export function graphOf(doc: Document, kinds: Kinds): Graph {
  const data = asMap(doc.toJS());
  const list = 'tasks' in data ? 'tasks' : 'steps';
  const steps = asList(data[list]).map((item, index): Step => {
    const keys = asMap(item);
    const names = Object.keys(keys);
    const kind = names.find((key) => kinds[list].includes(key)) ?? names.find((key) => !drawnKeys.includes(key)) ?? '';
    const isSource = list === 'steps' && kinds.sources.includes(kind);
    return { name: asText(keys.name), kind, path: [list, index], keys, spec: keys[kind], isSource, from: [] };
  });
  nameSteps(steps);
  const links = steps.flatMap((step, index) => {
    const link = (role: Link['role'], name: Json | undefined, at?: Path): Link[] => {
      const end = resolve(steps, asText(name));
      return end ? [{ ...end, target: step.name, role, at }] : [];
    };
    if (list === 'tasks') return conditions.flatMap((role) => asList(step.keys[role]).flatMap((name) => link(role, name)));
    const above = steps[index - 1];
    step.from = step.keys.from != null ? asList(step.keys.from).map(asText) : above && !step.isSource ? [above.name] : [];
    return [
      ...step.from.flatMap((name) => link('from', name)),
      ...pipePaths(step).flatMap((at) => link('pipe', valueAt(data, at), at)),
    ];
  });
  return { doc, data, list, steps, links };
}

/** Gives the names that rowsmith gives to steps that have none. */
function nameSteps(steps: Step[]) {
  const taken = new Set(steps.map((step) => step.name));
  for (const step of steps.filter(({ name }) => name === '')) {
    const file = asText(valueAt(step.spec, step.kind === 'phixscript' ? ['multiplier', 'file'] : ['file']));
    const named = step.path[0] === 'tasks' ? (step.kind === 'flow' ? asText(step.spec) : '') : file;
    step.name = freeName(named ? stemOf(named) : step.kind || 'step', taken);
    taken.add(step.name);
  }
}

export function freeName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
  return name;
}

export function resolve(steps: Step[], name: string): { source: string; outlet: string } | undefined {
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const source = name.slice(0, end);
    if (steps.some((step) => step.name === source)) return { source, outlet: name.slice(end + 1) };
  }
}

export const spell = ({ source, outlet }: Pick<Link, 'source' | 'outlet'>) => (outlet ? `${source}.${outlet}` : source);

/** The keys of a step's kind whose values name other steps. */
export const pipeKeysOf = (kind: string) => (kind === 'join' ? ['with'] : ['from', 'lookups', 'pipes', 'continues']);

function pipePaths(step: Step): Path[] {
  if (step.isSource) return [];
  return pipeKeysOf(step.kind).flatMap((key) => {
    const value = asMap(step.spec)[key];
    const at = [...step.path, step.kind, key];
    if (!Array.isArray(value)) return typeof value === 'string' ? [at] : [];
    return value.map((item, i) => (isRecord(item) ? [...at, i, 'from'] : [...at, i]));
  });
}

/** The outlets that a route step names. */
export function routesOf({ kind, spec }: Pick<Step, 'kind' | 'spec'>): string[] {
  const { cases, otherwise } = asMap(spec);
  return kind === 'route' ? [...Object.keys(asMap(cases)), asText(otherwise) || 'otherwise'] : [];
}

/** The ways in which rows leave a step, where '' is the usual one. `routes` is what the server found. */
export function outletsOf(graph: Graph, step: Step, routes: string[] = []): string[] {
  const own = step.kind === 'route' ? routesOf(step) : routes;
  const errors = isRecord(step.keys.errors) && !step.keys.errors.path ? ['errors'] : [];
  const used = graph.links.filter((link) => link.source === step.name).map((link) => link.outlet);
  return [...new Set([...(own.length > 0 ? own : ['']), ...errors, ...used])];
}

/** The names of a step and of all that depend on it. */
export function downstream(graph: Graph, name: string): Set<string> {
  const found = new Set([name]);
  for (const source of found) for (const link of graph.links) if (link.source === source) found.add(link.target);
  return found;
}
