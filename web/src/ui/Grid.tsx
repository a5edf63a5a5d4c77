// Rows of data, shown as text.

import { memo, type ReactNode, useLayoutEffect, useRef, type UIEvent } from 'react';
import type { Cell, Field, LogLine, Problem, Reject, Sample, Table } from '../api/types';
import { classes } from './controls';

interface Row {
  label: string;
  cells?: Cell[];
  /** A letter for each cell, as in Sample.changes. */
  changes?: string;
  /** Shown in place of the cells. */
  note?: string;
  dropped?: boolean;
}

const numeric = new Set(['integer', 'number', 'decimal', 'count']);
const marks: Record<string, string> = { c: 'changed', a: 'added' };

export const typeLabel = (type: string) => (type === 'undeclared' ? 'as read' : type === 'count' ? '' : type);

const Line = memo(
  function Line({ row, fields }: { row: Row; fields: Field[] }) {
    return (
      <tr className={classes(row.dropped && 'dropped')}>
        <th scope="row">{row.label}</th>
        {row.cells?.map((cell, i) => (
          <td
            key={i}
            className={classes(
              marks[row.changes?.[i] ?? ''],
              numeric.has(fields[i]?.type ?? '') && 'numeric',
              cell === null && 'null',
            )}
            title={cell && (cell.length > 36 || cell.includes('\n')) ? cell : undefined}
          >
            {cell?.replaceAll('\n', '↵') ?? 'null'}
          </td>
        )) ?? (
          <td colSpan={fields.length} className="null note">
            <span>{row.note}</span>
          </td>
        )}
      </tr>
    );
  },
  (a, b) => JSON.stringify(a) === JSON.stringify(b),
);

function Rows({ label, fields, rows }: { label: string; fields: Field[]; rows: Row[] }) {
  const ref = useRef<HTMLDivElement>(null);
  const columnMarks = fields.map((_, i) => marks[rows.find((row) => marks[row.changes?.[i] ?? ''])?.changes?.[i] ?? '']);
  const lastMarked = fields[columnMarks.findLastIndex(Boolean)]?.name;
  // What a step adds goes last, where it would be out of sight.
  useLayoutEffect(() => {
    const head = [...(ref.current?.querySelectorAll<HTMLElement>('th.added, th.changed') ?? [])].at(-1);
    if (head && ref.current) ref.current.scrollLeft = head.offsetLeft + head.offsetWidth - ref.current.clientWidth;
  }, [lastMarked]);
  return (
    <div ref={ref} className="grid" tabIndex={0} role="group" aria-label={label}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th />
            {fields.map(({ name, type }, i) => (
              <th key={i} scope="col" className={classes(columnMarks[i], numeric.has(type) && 'numeric')}>
                <span>{name}</span> <small>{typeLabel(type)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <Line key={i} row={row} fields={fields} />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="aside">No rows</p>}
    </div>
  );
}

const numbered = (table?: Table, changes?: string[]): Row[] =>
  table?.rows.map((cells, i) => ({ label: `${i + 1}`, cells, changes: changes?.[i] })) ?? [];

export const Grid = ({ label, table, changes }: { label: string; table: Table; changes?: string[] }) => (
  <Rows label={label} fields={table.fields} rows={numbered(table, changes)} />
);

/** Pairs each row of the output with the row of the input that gave it, unless none did alone, as in a group. */
function align({ input, output, from = [], changes, more }: Sample): [Row[], Row[]] {
  const before: Row[] = [];
  const after: Row[] = [];
  if (from.length > 0 && from.every((source) => source < 0)) return [numbered(input), numbered(output, changes)];
  let next = 0;
  const dropUpTo = (end: number) => {
    for (; next < end; next++) {
      before.push({ label: `${next + 1}`, cells: input?.rows[next], dropped: true });
      after.push({ label: '', note: 'dropped' });
    }
  };
  output?.rows.forEach((cells, i) => {
    const source = from[i] ?? -1;
    dropUpTo(source);
    before.push(source === next ? { label: `${++next}`, cells: input?.rows[source] } : { label: '' });
    after.push({ label: `${i + 1}`, cells, changes: changes?.[i] });
  });
  if (!more) dropUpTo(input?.rows.length ?? 0);
  return [before, after];
}

export function BeforeAndAfter({ sample }: { sample: Sample }) {
  const [before, after] = align(sample);
  const together = ({ target, currentTarget }: UIEvent) => {
    for (const grid of currentTarget.querySelectorAll('.grid'))
      if (grid !== target) grid.scrollTop = (target as Element).scrollTop;
  };
  return (
    <div className="compare" onScrollCapture={together}>
      <section>
        <h3>Before</h3>
        <Rows label="Before" fields={sample.input?.fields ?? []} rows={before} />
      </section>
      <section>
        <h3>After</h3>
        <Rows label="After" fields={sample.output?.fields ?? []} rows={after} />
      </section>
    </div>
  );
}

export function Rejects({ rejects }: { rejects: Reject[] }) {
  const steps = [...new Set(rejects.map(({ step }) => step))];
  return steps.map((step) => {
    const own = rejects.filter((reject) => reject.step === step);
    const fields = [{ name: 'Why', type: '' }, ...(own[0]?.row.fields ?? [])];
    const rows = own.map(({ line, message, row }) => ({ label: `line ${line}`, cells: [message, ...(row.rows[0] ?? [])] }));
    return (
      <section key={step} className="rejects">
        <h3>{step}</h3>
        <Rows label={`Rejects of ${step}`} fields={fields} rows={rows} />
      </section>
    );
  });
}

export const Log = ({ lines }: { lines: LogLine[] }) => (
  <div className="log" role="log" tabIndex={0}>
    {lines.map(({ step, text }, i) => (
      <div key={i}>
        <span>{step}</span> {text}
      </div>
    ))}
  </div>
);

export function Failure({ problem, children }: { problem: Problem; children?: ReactNode }) {
  return (
    <div className={classes('failure', problem.unfinished && 'mild')} role="alert">
      <div>
        <p>{problem.message}</p>
        {problem.hints?.map((hint) => (
          <p key={hint} className="hint">
            {hint}
          </p>
        ))}
      </div>
      {children}
    </div>
  );
}

export const Failures = ({ problems = [] }: { problems?: Problem[] }) =>
  problems.map((problem, i) => <Failure key={i} problem={problem} />);
