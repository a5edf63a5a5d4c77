// What the forms suggest for each key.

import { ask } from '../api/client';
import type { FileEntry } from '../api/types';
import type { FormHost } from '../form/context';
import { outletsOf, pipeKeysOf, spell, type Step } from '../model/graph';
import { beside, isData, isDatabase, relativeTo } from '../model/paths';
import { asMap, asText, type Path, print } from '../model/yaml';
import { useAnswer } from '../state/hooks';
import { useWorkspace } from '../state/workspace';
import type { FlowModel } from './model';

const fieldKeys = new RegExp(
  '^(field|fields|by|group_by|order_by|partition_by|key|left|input|bind|list|to|select|drop|sort|insert_only|columns|' +
    'sum|average|min|max|first|last|concat|median|percentile|stddev_.*|running_.*)$',
);
const typedKeys = /^(types|cast|output)$/;
const formats = ['csv', 'tsv', 'lines', 'fixed', 'json', 'jsonl', 'xlsx', 'xls', 'ods', 'parquet', 'arrow', 'arrows'];
const encodings = ['utf-8', 'windows-1252', 'iso-8859-1', 'utf-16'];
const words: Record<string, string[]> = { format: formats, encoding: encodings, delimiter: [',', ';', '|', 'tab'] };

const listTables = (url: string) =>
  url.startsWith('sqlite:')
    ? "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite_%' ORDER BY 1"
    : url.startsWith('mysql:')
      ? 'SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() ORDER BY 1'
      : "SELECT CASE WHEN table_schema = current_schema() THEN table_name::text ELSE table_schema || '.' || table_name END " +
        "FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1";

export const tablesOf = (database: string) => ({ database, query: listTables(database) });

/** The plug-ins beside a flow. */
export function usePlugins(flow: FlowModel) {
  const revision = useWorkspace((state) => state.revision);
  return useAnswer(
    flow.graph.list === 'steps' ? () => ask('plugins', { path: beside(flow.path, 'plugins') }) : undefined,
    `${revision}`,
  ).value;
}

function useTables(flow: FlowModel, step?: Step): string[] {
  const database = asText(asMap(step?.spec).database);
  const revision = useWorkspace((state) => state.revision);
  const text = print({ version: '1', params: asMap(flow.graph.data.params), steps: [{ read: tablesOf(database) }] });
  const list = (signal: AbortSignal) => ask('preview', { ...flow.request, text, rows: 500 }, signal);
  const found = useAnswer(/^\w+:.|^\$\{/.test(database) && !flow.connect ? list : undefined, text + revision, 600).value;
  return found?.output?.rows.map(([name]) => name ?? '') ?? [];
}

export function useFormHost(flow: FlowModel, plugins: string[] = []): FormHost {
  const { graph, selected: step, about } = flow;
  const files = useWorkspace((state) => state.files);
  const tables = useTables(flow, step);
  const paths = (wanted: (file: FileEntry) => boolean) =>
    files.filter((file) => file.path !== flow.path && wanted(file)).map(({ path }) => relativeTo(flow.path, path));

  const offers = (at: Path, asKey = false): string[] => {
    const [key = '', above = ''] = at.filter((part) => typeof part === 'string').reverse();
    if (key === 'functions') return paths(({ kind }) => kind === 'script');
    if (!step) return [];
    const fields = (step.isSource ? flow.outputsOf(step.name) : flow.inputsOf(step.name)).map(({ name }) => name);
    const theirs = flow.inputsOf(step.name, 'pipe').map(({ name }) => name);
    if (asKey) return key === 'params' || key === 'set' || key === 'cases' ? [] : fields;
    if (typedKeys.test(above) && key !== 'pattern') return about.types;
    if (key === 'type') return step.kind === 'join' ? [] : about.types;
    if (at[3] === key && pipeKeysOf(step.kind).includes(key)) {
      const above = graph.steps.slice(0, step.path[1]);
      return above.flatMap((other) => outletsOf(graph, other).map((outlet) => spell({ source: other.name, outlet })));
    }
    if (step.kind === 'truncate' && key === 'left') return [];
    if ((above === 'key' && key !== 'left') || (step.kind === 'lookup' && key === 'fields')) return theirs;
    if (fieldKeys.test(key) || /^(columns|set_params)$/.test(above)) return fields;
    const named: Record<string, () => string[]> = {
      path: () => (step.isSource ? paths(({ path }) => isData(path) || /\.(txt|dat)$/.test(path)) : []),
      master: () => paths(({ path }) => /\.mas$/i.test(path)),
      file: () => paths(({ kind, path }) => kind === 'script' || path.endsWith('.sql')),
      flow: () => paths(({ kind }) => kind === 'flow' || kind === 'job' || kind === 'kettle'),
      database: () => paths(({ path }) => isDatabase(path)).map((path) => `sqlite:${path}`),
      table: () => tables,
      class: () => plugins,
    };
    return Object.hasOwn(named, key) ? (named[key]?.() ?? []) : Object.hasOwn(words, key) ? (words[key] ?? []) : [];
  };

  const problemAt = (at: Path) => {
    const inStep = at[0] === graph.list;
    const key = inStep ? at.slice(2) : at;
    const found = flow.problems.find(
      (p) => p.step === (inStep ? step?.name : undefined) && key.every((part, i) => p.key?.[i] === part),
    );
    return found?.message;
  };
  return { graph, apply: flow.apply, offers, problemAt };
}
