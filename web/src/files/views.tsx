// The views of files other than flows and jobs.

import { CircleCheck, CircleX, Database, FileWarning, FlaskConical, Import, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ask } from '../api/client';
import type { Imported, Language, Problem, TestResults } from '../api/types';
import { CodeEditor } from '../editor/CodeEditor';
import { Workbench } from '../editor/Workbench';
import { tablesOf } from '../flow/offers';
import { Rows } from '../flow/SampleData';
import { titleOf } from '../form/context';
import { quotedName } from '../editor/vocabulary';
import { baseName, folderOf, join, stemOf, syntaxOf } from '../model/paths';
import { inScript } from '../model/problems';
import { print } from '../model/yaml';
import { attempt } from '../state/dialogs';
import { useAnswer, useBuffer, useReference, useShortcut, useUnsaved } from '../state/hooks';
import { type Buffer, change, open, refresh, save, useWorkspace } from '../state/workspace';
import { Button, count, Empty, Input, Labelled, Select, Split, Tabs } from '../ui/controls';
import { Failures } from '../ui/Grid';

/** Shows its child once a file has been read. */
export function Loaded({ path, children }: { path: string; children: (buffer: Buffer) => ReactNode }) {
  const buffer = useBuffer(path);
  if (!buffer?.failure) {
    return (
      buffer && (
        <div className="column">
          {buffer.locked && <p className="banner">{buffer.locked}</p>}
          {children(buffer)}
        </div>
      )
    );
  }
  return (
    <Empty icon={FileWarning} title={`${baseName(path)} can’t be shown as text`}>
      <p>{buffer.failure}</p>
    </Empty>
  );
}

export const TextView = ({ path, problems }: { path: string; problems?: Problem[] }) => (
  <Loaded path={path}>
    {({ text, locked }) => (
      <CodeEditor
        label="Text"
        syntax={syntaxOf(path)}
        value={text}
        readOnly={!!locked}
        problems={problems}
        onChange={(typed) => change(path, typed, 'code')}
      />
    )}
  </Loaded>
);

/** Where a flow that reads a file by its bare name would be, and that name with nothing in it expanded. */
const readerOf = (path: string) => ({
  request: { path: join(folderOf(path), 'sample.yaml') },
  name: baseName(path).replaceAll('${', '$$${'),
});

export function DataView({ path, isEmpty }: { path: string; isEmpty: boolean }) {
  const [view, setView] = useState(isEmpty ? 'Text' : 'Rows');
  const { request, name } = readerOf(path);
  const isUnsaved = path in useUnsaved().files;
  return (
    <div className="column">
      <div className="bar">
        <Tabs compact label="View" tabs={[{ id: 'Rows' }, { id: 'Text' }]} value={view} onChange={setView} />
        {view === 'Rows' && isUnsaved && <span className="hint">These are the rows on disk. Save to see your changes.</span>}
      </div>
      {view === 'Rows' ? <Rows read={{ path: name }} request={request} /> : <TextView path={path} />}
    </div>
  );
}

export function DatabaseView({ path }: { path: string }) {
  const { request, name } = readerOf(path);
  const database = `sqlite:${name}`;
  const revision = useWorkspace((state) => state.revision);
  const text = print({ version: '1', steps: [{ read: tablesOf(database) }] });
  const { value } = useAnswer((signal) => ask('preview', { ...request, text, rows: 1000 }, signal), `${revision}`);
  const tables = value?.output?.rows.map(([table]) => table ?? '') ?? [];
  const [chosen, setChosen] = useState('');
  const table = chosen || tables[0];
  if (!table)
    return value?.problems ? (
      <Failures problems={value.problems} />
    ) : (
      <Empty icon={Database} title={value ? 'No tables' : 'Reading…'} />
    );
  return (
    <div className="column">
      <div className="bar">
        <label className="row tight">
          Table <Select value={table} choices={tables} onChange={setChosen} />
        </label>
      </div>
      <Rows read={{ database, table: quotedName(table) }} request={request} />
    </div>
  );
}

export function ScriptView({ path, buffer, language }: { path: string; buffer: Buffer; language: Language }) {
  const { files, key } = useUnsaved();
  const { text } = buffer;
  const { value } = useAnswer(
    text.trim() ? (signal) => ask('script', { path, text, files }, signal) : undefined,
    key + text,
    150,
  );
  const own = value?.entries ?? [];
  return (
    <>
      <div className="fill">
        <Workbench
          id={path}
          label="Script code"
          code={text}
          onChange={(typed) => change(path, typed, 'code')}
          readOnly={!!buffer.locked}
          placeholder="Functions for a flow’s scripts to call, or a script for one of its steps"
          problems={inScript(value?.problems ?? [], path, '')}
          vocabulary={{ syntax: language, library: useReference(language), inputs: [], outputs: [], params: [], own }}
          evaluate={(code) => ask('eval', { text: code, language, files, functions: own.length > 0 ? [path] : [] })}
          lead={<span className="tag">{titleOf(language)}</span>}
        />
      </div>
      <Failures problems={value?.problems} />
      {value && !value.problems && (
        <p className="status">No problems{own.length > 0 && `. It defines ${count(own.length, 'function')}.`}</p>
      )}
    </>
  );
}

export function TestView({ path }: { path: string }) {
  const [results, setResults] = useState<TestResults | 'running'>();
  const run = async () => {
    if (!(await save())) return;
    setResults('running');
    setResults(await ask('test', { path }));
  };
  useShortcut('enter', () => attempt(run));
  const done = typeof results === 'object' ? results : undefined;
  const passed = done?.cases?.filter((c) => c.passed).length ?? 0;
  return (
    <div className="column">
      <div className="bar">
        <span className="spacer" />
        <span role="status">{done?.cases && `${passed} of ${count(done.cases.length, 'case')} passed`}</span>
        <Button icon={Play} tone="primary" disabled={results === 'running'} onClick={run}>
          Run tests
        </Button>
      </div>
      <div className="fill">
        <Split id="test" direction="vertical" sizes={[62, 38]}>
          <TextView path={path} problems={inScript(done?.problems ?? [], path, '')} />
          <div className="scroll">
            <Failures problems={done?.problems} />
            {done?.cases?.map(({ name, passed, report }, i) => (
              <div key={i} className="case">
                {passed ? (
                  <CircleCheck size={15} className="state succeeded" aria-label="passed" />
                ) : (
                  <CircleX size={15} className="state failed" aria-label="failed" />
                )}
                <div>
                  {name}
                  {report && <pre>{report}</pre>}
                </div>
              </div>
            ))}
            {!done && <Empty icon={FlaskConical} title={results ? 'Running…' : 'The results appear here'} />}
          </div>
        </Split>
      </div>
    </div>
  );
}

export function ImportView({ path }: { path: string }) {
  const [to, setTo] = useState(join(folderOf(path), `${stemOf(path)}-imported`));
  const [result, setResult] = useState<Imported>();
  const convert = async () => {
    const answer = await ask('import', { path, to: join('', to) });
    setResult(answer);
    await refresh();
    const first = answer.written?.find((file) => file.endsWith('.yaml'));
    if (first && !answer.notes) open(first);
  };
  return (
    <div className="scroll">
      <Empty icon={Import} title={`${baseName(path)} is a Kettle or Hop file`}>
        <p>Import it to edit it here as YAML and scripts. The original isn’t changed.</p>
        <Labelled label="Into the folder">
          <Input size={40} value={to} onChange={setTo} />
        </Labelled>
        <Button tone="primary" onClick={convert}>
          Import
        </Button>
        <Failures problems={result?.problems} />
        {result?.notes?.map((note) => (
          <p key={note}>{note}</p>
        ))}
        {result?.written?.map((file) => (
          <Button key={file} tone="quiet" onClick={() => open(file)}>
            Open {file}
          </Button>
        ))}
      </Empty>
    </div>
  );
}
