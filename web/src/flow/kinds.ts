// How each kind of step is presented. A kind that isn't listed still works, from its schema alone.

import {
  type LucideIcon,
  ArrowDownWideNarrow,
  Box,
  Braces,
  Calculator,
  Circle,
  CircleOff,
  Code,
  Columns3,
  Database,
  DatabaseZap,
  Dices,
  FileInput,
  FileOutput,
  Funnel,
  List,
  Merge,
  MessageSquareText,
  OctagonX,
  Parentheses,
  Puzzle,
  Rows3,
  Search,
  Sigma,
  Split,
  SquareFunction,
  Table2,
  TriangleAlert,
  Type,
  Variable,
  Workflow,
} from 'lucide-react';
import type { Json } from '../api/types';
import type { Step } from '../model/graph';
import { fitting, holdsCode, type Shape } from '../model/schema';
import { asList, asMap, asText, isRecord } from '../model/yaml';
import { count } from '../ui/controls';

export const families = ['Input', 'Scripts', 'Fields', 'Rows', 'Text', 'Lists', 'Database', 'Output', 'Tasks', 'Other'] as const;

interface Look {
  family: (typeof families)[number];
  icon: LucideIcon;
  /** What a new step starts with. */
  start?: Json;
  /** The keys that its form always shows. */
  usual?: string[];
}

const look = (family: Look['family'], icon: LucideIcon, more?: Partial<Look>): Look => ({ family, icon, ...more });
const each = (kinds: string, shared: Look) => Object.fromEntries(kinds.split(' ').map((kind) => [kind, shared]));

const stepLooks: Record<string, Look> = {
  read: look('Input', FileInput, { usual: ['path', 'types'] }),
  rows: look('Input', Table2, {
    start: [
      { id: '1', name: 'first' },
      { id: '2', name: 'second' },
    ],
  }),
  generate: look('Input', Dices, { start: { count: '10' } }),
  ...each('files get_rows', look('Input', FileInput)),
  groovy: look('Scripts', Code, { start: { code: '' }, usual: [] }),
  javascript: look('Scripts', Braces, { start: { code: '' }, usual: ['fields', 'compatible'] }),
  focus: look('Scripts', SquareFunction, { start: { code: '' }, usual: [] }),
  phixscript: look('Scripts', Parentheses, { usual: ['attributes'] }),
  sql: look('Scripts', DatabaseZap, { start: { query: 'SELECT * FROM input' }, usual: [] }),
  udf: look('Scripts', Puzzle, { usual: ['class', 'input', 'output', 'parameter'] }),
  ...each('select drop rename copy cast convert fill split_columns constants sequence status', look('Fields', Columns3)),
  compute: look('Fields', Calculator),
  filter: look('Rows', Funnel),
  route: look('Rows', Split, { start: { cases: { first: { groovy: 'true' } } } }),
  sort: look('Rows', ArrowDownWideNarrow),
  group: look('Rows', Sigma, { usual: ['by', 'fields'] }),
  join: look('Rows', Merge, { usual: ['with', 'type', 'key'] }),
  lookup: look('Rows', Search, { usual: ['from', 'key', 'fields', 'missing'] }),
  ...each('unique split unpivot extract limit pass', look('Rows', Rows3)),
  ...each('construct case mask pad minimize_whitespace remove_substring substring trim truncate', look('Text', Type)),
  ...each('list_create list_copy list_rename list_sort list_sum', look('Lists', List)),
  ...each('execute query', look('Database', Database, { usual: ['database', 'query', 'bind'] })),
  write: look('Output', FileOutput, { usual: ['path'] }),
  discard: look('Output', CircleOff),
  ...each('set_params set_rows', look('Output', Variable)),
  unsupported: look('Other', TriangleAlert),
};

const taskLooks: Record<string, Look> = {
  flow: look('Tasks', Workflow),
  sql: look('Tasks', Database, { start: { query: '' } }),
  set: look('Tasks', Variable),
  log: look('Tasks', MessageSquareText),
  abort: look('Tasks', OctagonX),
  pass: look('Tasks', Circle, { start: 'true' }),
};

export function lookOf(list: 'steps' | 'tasks', kind: string): Look {
  const looks = list === 'tasks' ? taskLooks : stepLooks;
  return (Object.hasOwn(looks, kind) ? looks[kind] : undefined) ?? look('Other', Box);
}

export const usesDatabase = (step: Step) => 'database' in asMap(step.spec);
export const iconOf = (step: Step) => (usesDatabase(step) ? Database : lookOf(step.path[0], step.kind).icon);

export function startOf(list: 'steps' | 'tasks', kind: string, shape: Shape): Json {
  const { is } = fitting(shape, undefined);
  return (
    lookOf(list, kind).start ?? (holdsCode(shape) ? { groovy: '' } : is === 'list' ? [] : is === 'text' || is === 'any' ? '' : {})
  );
}

/** A few words on what a step does, for its box on the canvas. */
export function summaryOf({ kind, spec }: Step): string {
  const brief = (value: Json | undefined): string =>
    Array.isArray(value)
      ? value.map(brief).join(', ')
      : isRecord(value)
        ? asText(value.field) || Object.keys(value).join(', ')
        : asText(value);
  if (kind === 'rows') return count(asList(isRecord(spec) ? spec.values : spec).length, 'row');
  const keys = asMap(spec);
  const telling = ['table', 'path', 'file', 'class', 'by', 'field', 'key', 'attributes', 'cases', 'count'].find(
    (key) => keys[key],
  );
  if (telling === 'class') return brief(keys.class).replace(/.*\./, '');
  return telling ? brief(keys[telling]) : isRecord(spec) ? '' : brief(spec);
}
