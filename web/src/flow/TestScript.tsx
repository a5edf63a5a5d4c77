// Tries a step on rows that are typed in or generated, and saves them as a test.

import { Dices, Download, Plus, Save, X } from 'lucide-react';
import { useState } from 'react';
import type { Document } from 'yaml';
import type { Cell, Table } from '../api/types';
import { freeName, type Step } from '../model/graph';
import { baseName, stemOf } from '../model/paths';
import { caseOf, generate } from '../model/trials';
import { asList, asMap, asText, edit, parse, setValue } from '../model/yaml';
import { askText, notify } from '../state/dialogs';
import { useAnswer } from '../state/hooks';
import { change, load, save, useWorkspace } from '../state/workspace';
import { Button, Empty, Input, Select } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Failures, Grid, Log, Rejects } from '../ui/Grid';
import type { FlowModel, Preview } from './model';
import { TrialValues } from './Settings';

interface Props {
  flow: FlowModel;
  step: Step;
  onClose: () => void;
}

const mostRows = 200;
const blankRow = (table: Table): Cell[] => table.fields.map(() => null);

function Outcome({ result }: { result?: Preview }) {
  if (!result) return <Empty title="Working…" />;
  return (
    <>
      <Failures problems={result.problems} />
      {result.output && <Grid label="Result" table={result.output} changes={result.changes} />}
      {result.rejects && <Rejects rejects={result.rejects} />}
      {result.logs && <Log lines={result.logs} />}
    </>
  );
}

export function TestSql({ flow, step, onClose }: Props) {
  const { value } = useAnswer((signal) => flow.previewOf(step.name, signal), '');
  return (
    <Dialog title={`Test SQL: ${step.name}`} wide onClose={onClose}>
      <div className="tall column">
        <Outcome result={value} />
      </div>
    </Dialog>
  );
}

function RowsEditor({ table, types, onChange }: { table: Table; types: string[]; onChange: (table: Table) => void }) {
  const { fields, rows } = table;
  const setCell = (r: number, c: number, text: string) =>
    onChange({ fields, rows: rows.with(r, (rows[r] ?? []).with(c, text || null)) });
  return (
    <div className="grid typed">
      <table aria-label="Test rows">
        <thead>
          <tr>
            <th />
            {fields.map(({ name, type }, c) => (
              <th key={name} scope="col">
                {name}
                <Select
                  aria-label={`Type of ${name}`}
                  value={types.includes(type) ? type : ''}
                  blank="as read"
                  choices={types}
                  onChange={(to) => onChange({ rows, fields: fields.with(c, { name, type: to || 'undeclared' }) })}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              <th scope="row">
                <Button icon={X} label={`Remove row ${r + 1}`} onClick={() => onChange({ fields, rows: rows.toSpliced(r, 1) })} />
              </th>
              {fields.map(({ name }, c) => (
                <td key={name}>
                  <Input
                    aria-label={`${name} ${r + 1}`}
                    placeholder="null"
                    size={8}
                    value={row[c] ?? ''}
                    onChange={(text) => setCell(r, c, text)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function TestScript({ flow, step, onClose }: Props) {
  const real = flow.preview.value?.input;
  // Until they are edited, the rows follow the input, whose fields may arrive only after the dialog has opened.
  const [edited, setTable] = useState<Table>();
  const fields = real?.fields.length ? real.fields : flow.inputsOf(step.name);
  const table = edited ?? { fields, rows: [real?.rows[0] ?? fields.map(() => null)] };
  const [many, setMany] = useState('5');
  const [name, setName] = useState('');
  const result = useAnswer((signal) => flow.previewOf(step.name, signal, table), JSON.stringify([table, flow.params]), 100);
  const wanted = Math.max(1, Math.min(mostRows, Number.parseInt(many) || 1));

  const addField = async () => {
    const added = await askText('New test field', 'Name', '', 'Add');
    if (!added || table.fields.some((field) => field.name === added)) return;
    setTable({ fields: [...table.fields, { name: added, type: 'undeclared' }], rows: table.rows.map((row) => [...row, null]) });
  };
  const saveTest = async () => {
    if (!result.value) return;
    if (result.value.more) throw new Error('The step gives more rows than a case can list. Give it fewer.');
    const path = flow.path.replace(/\.ya?ml$/i, '') + '.test.yaml';
    await load(path);
    const old = useWorkspace.getState().buffers[path]?.text || `flow: ${JSON.stringify(baseName(flow.path))}\ncases: []\n`;
    if (parse(old).errors.length > 0) throw new Error(`${path} isn’t valid YAML, so nothing was added to it.`);
    // A file in which two cases have one name is refused.
    const taken = new Set(asList(asMap(parse(old).toJS()).cases).map((other) => asText(asMap(other).name)));
    const title = freeName(name.trim() || `${step.name} of ${stemOf(flow.path)}`, taken);
    const added = caseOf(title, step.name, flow.params, table, result.value);
    const append = (doc: Document) => {
      const cases = asList(asMap(doc.toJS()).cases).length;
      if (cases === 0) setValue(doc, ['cases'], [added]);
      else setValue(doc, ['cases', cases], added);
    };
    change(path, edit(old, append));
    if (await save(flow.path)) notify(`Added the case to ${path}.`);
  };
  const buttons = (
    <>
      <Input aria-label="Name of the case" placeholder="What the case shows" value={name} onChange={setName} />
      <Button
        icon={Save}
        disabled={result.pending || (!result.value?.output && !result.value?.problems.length)}
        onClick={saveTest}
      >
        Save as test
      </Button>
      <Button tone="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );

  return (
    <Dialog title={`Test ${step.name}`} wide onClose={onClose} buttons={buttons}>
      <div className="row wrap">
        <h3>Rows that enter</h3>
        <span className="spacer" />
        <Button icon={Plus} tone="quiet" onClick={() => setTable({ ...table, rows: [...table.rows, blankRow(table)] })}>
          Row
        </Button>
        <Button icon={Plus} tone="quiet" onClick={addField}>
          Field
        </Button>
        <Input className="short" aria-label="Number of rows" inputMode="numeric" value={many} onChange={setMany} />
        <Button
          title="Repeat the first row"
          onClick={() => setTable({ ...table, rows: Array<Cell[]>(wanted).fill(table.rows[0] ?? blankRow(table)) })}
        >
          Repeat
        </Button>
        <Button icon={Dices} title="Make up values of each field’s type" onClick={() => setTable(generate(table, wanted))}>
          Generate
        </Button>
        <Button
          icon={Download}
          disabled={!real?.rows.length}
          onClick={() => real && setTable({ ...real, rows: real.rows.slice(0, wanted) })}
        >
          From the input
        </Button>
      </div>
      <RowsEditor table={table} types={flow.about.types} onChange={setTable} />
      <TrialValues flow={flow} />
      <h3>Rows that leave</h3>
      <div className="outcome column">
        <Outcome result={result.value} />
      </div>
    </Dialog>
  );
}
