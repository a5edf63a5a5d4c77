// Rows for trying a step, and the test case that records what it did with them.

import type { Cell, JsonMap, Sample, Table } from '../api/types';

const words = ['alder', 'Birch', 'CEDAR', 'dogwood elm', 'Fir', "o'hazel", 'ivy-juniper'];

function typeOf(type: string, example: Cell | undefined): string {
  if (type !== 'undeclared' || !example) return type;
  if (/^-?\d+$/.test(example)) return 'integer';
  return /^-?\d*\.\d+$/.test(example) ? 'decimal' : /^\d{4}-\d\d-\d\d$/.test(example) ? 'date' : 'string';
}

function valueOf(type: string, n: number): Cell {
  const moment = new Date(Date.UTC(2024, 0, 1) + n * 3_211_000_000).toISOString();
  const values: Record<string, Cell> = {
    integer: `${(n * 7) % 11}`,
    number: `${((n * 37) % 100) / 4}`,
    decimal: (((n * 1733) % 10000) / 100).toFixed(2),
    boolean: `${n % 2 === 0}`,
    date: moment.slice(0, 10),
    time: moment.slice(11, 19),
    timestamp: moment.slice(0, 19),
    bytes: btoa(`${n}`),
    list: null,
    record: null,
  };
  return type in values ? (values[type] ?? null) : (words[n % words.length] ?? '');
}

/** Makes up rows. A field with no declared type is taken to be like its value in the first row. */
export function generate({ fields, rows }: Table, length: number): Table {
  const types = fields.map(({ type }, c) => typeOf(type, rows[0]?.[c]));
  return { fields, rows: Array.from({ length }, (_, r) => types.map((type, c) => valueOf(type, r + c + 1))) };
}

const escaped = (text: string) => text.replaceAll('${', () => '$${');
const records = ({ fields, rows }: Table) =>
  rows.map((row) => Object.fromEntries(fields.map(({ name }, c) => [escaped(name), row[c] == null ? null : escaped(row[c])])));

export function caseOf(name: string, step: string, params: Record<string, string>, input: Table, result: Sample): JsonMap {
  const declared = input.fields.filter(({ type }) => !['undeclared', 'any', 'list', 'record'].includes(type));
  const types = Object.fromEntries(declared.map(({ name, type }) => [name, type]));
  const [problem] = result.problems ?? [];
  return {
    name,
    step,
    into: step,
    ...(Object.keys(params).length > 0 && { params }),
    ...(declared.length > 0 && { types }),
    input: input.rows.length > 0 ? records(input) : { fields: input.fields.map((field) => field.name), values: [] },
    ...(problem || !result.output
      ? { error: escaped(problem?.message.replace(/^step "[^"]*": (input line \d+: )?/, '') ?? '') }
      : { want: records(result.output) }),
  };
}
