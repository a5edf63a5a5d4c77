// An open flow or job.

import { FileWarning, Play, Plus, Settings2, Square, Variable, Workflow } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Json } from '../api/types';
import { CodeEditor } from '../editor/CodeEditor';
import { outletsOf, type Step } from '../model/graph';
import { isDatabase, isLanguage, relativeTo, stemOf, syntaxOf } from '../model/paths';
import { asList, offsetOf, setKeyAt } from '../model/yaml';
import { attempt, choose } from '../state/dialogs';
import { useShortcut } from '../state/hooks';
import { cancelRun, isRunning, type Session, startRun, update } from '../state/sessions';
import { type Buffer, change, useWorkspace } from '../state/workspace';
import { Button, Empty, Split, Tabs } from '../ui/controls';
import { AddStep, type End } from './AddStep';
import { Canvas, draggedFile } from './Canvas';
import { type FlowModel, useFlow } from './model';
import { Results, RunState } from './Results';
import { SampleData } from './SampleData';
import { Parameters, Settings } from './Settings';
import { StepEditor } from './StepEditor';

/** Where a new step goes unless the user says: after the selected one, by its first outlet that nothing takes. */
function usualEnd({ graph, selected }: FlowModel): End | undefined {
  const step = selected ?? graph.steps.at(-1);
  if (!step) return;
  const outlets = graph.list === 'tasks' ? [''] : outletsOf(graph, step);
  const isFree = (outlet: string) => !graph.links.some((link) => link.source === step.name && link.outlet === outlet);
  return { source: step.name, outlet: outlets.find(isFree) ?? outlets[0] ?? '' };
}

/** Adds the step that suits a file of the folder. */
async function addFile(flow: FlowModel, path: string) {
  const kind = useWorkspace.getState().files.find((file) => file.path === path)?.kind;
  const file = relativeTo(flow.path, path);
  const syntax = syntaxOf(path);
  const add = (step: string, spec: Json) =>
    flow.rewire((editor) => flow.select(editor.add(step, spec, stemOf(path), usualEnd(flow))));
  const isRunnable = kind === 'flow' || kind === 'job' || kind === 'kettle';
  if (!kind || kind === 'folder' || kind === 'test' || isRunnable !== (flow.graph.list === 'tasks')) {
    throw new Error(
      flow.graph.list === 'tasks' ? 'A job takes flows and other jobs.' : 'A flow takes data files, databases and scripts.',
    );
  }
  if (isRunnable) return add('flow', file);
  if (!isLanguage(syntax)) return add('read', isDatabase(path) ? { database: `sqlite:${file}` } : { path: file });
  const answer = await choose(
    `Add ${file}`,
    'Does it run on each row, or hold functions for other scripts?',
    'As functions',
    'As a step',
  );
  if (answer === 'As a step') add(syntax, syntax === 'phixscript' ? { multiplier: { file } } : { file });
  if (answer === 'As functions')
    flow.apply((doc) => setKeyAt(doc, ['functions'], [...asList(flow.graph.data.functions), file], 1));
}

function Source({ flow, locked }: { flow: FlowModel; locked: boolean }) {
  const { graph, path, text, problems, session } = flow;
  const marks = problems.flatMap((problem) => {
    if (problem.exact && problem.code === undefined) return [problem];
    const step = graph.steps.find(({ name }) => name === problem.step);
    if (!step) return [];
    const from = offsetOf(graph.doc, [...step.path, ...(problem.key ?? [step.kind])]);
    return [{ ...problem, from, to: (text + '\n').indexOf('\n', from) }];
  });
  return (
    <CodeEditor
      label="YAML"
      syntax="yaml"
      value={text}
      readOnly={locked}
      onChange={(typed) => change(path, typed, 'yaml')}
      problems={graph.broken ? [graph.broken] : marks}
      reveal={session.reveal?.file || session.reveal?.code ? undefined : session.reveal}
    />
  );
}

export function FlowView({ path, buffer }: { path: string; buffer: Buffer }) {
  const flow = useFlow(path, buffer.text);
  const { graph, session, selected } = flow;
  const noun = graph.list.slice(0, -1);
  const root = useRef<HTMLDivElement>(null);
  const [adding, setAdding] = useState<{ after?: End }>();
  const [sampled, setSampled] = useState<Step>();
  const [configuring, setConfiguring] = useState(false);
  const [large, setLarge] = useState(false);
  const overrides = Object.keys(flow.params).length;

  const add = () => setAdding({ after: usualEnd(flow) });
  const run = () => startRun(path, flow.params);
  const enter = () => {
    setLarge(false);
    requestAnimationFrame(() => {
      const pane = root.current?.querySelector('.editing');
      (
        pane?.querySelector<HTMLElement>('.bar + .code .cm-content') ?? pane?.querySelector<HTMLElement>('input, select')
      )?.focus();
    });
  };
  useShortcut('k', () => graph.broken || add());
  useShortcut('enter', () => attempt(run));

  const canvas = graph.broken ? (
    <Empty icon={FileWarning} title="This file isn’t valid YAML">
      <p>{graph.broken.message}</p>
      <Button onClick={() => update(path, { view: 'YAML', reveal: { offset: graph.broken?.from ?? 0 } })}>Show the place</Button>
    </Empty>
  ) : graph.steps.length === 0 ? (
    <div
      className="canvas"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(e) => attempt(() => addFile(flow, e.dataTransfer.getData(draggedFile)))}
    >
      <Empty icon={Workflow} title={`No ${graph.list} yet`}>
        <p>Drag a {noun === 'step' ? 'data file' : 'flow'} here from the left, or</p>
        <Button icon={Plus} tone="primary" onClick={add}>
          Add the first {noun}
        </Button>
      </Empty>
    </div>
  ) : (
    <Canvas
      flow={flow}
      large={large}
      actions={{
        setLarge,
        addAfter: (after) => setAdding({ after }),
        addFile: (file) => attempt(() => addFile(flow, file)),
        sample: setSampled,
        enter,
      }}
    />
  );
  const editor = selected ? (
    <StepEditor key={`${selected.name} ${selected.kind}`} flow={flow} step={selected} sample={setSampled} />
  ) : (
    <Settings flow={flow} />
  );

  return (
    <div ref={root} className="column">
      <div className="bar" role="toolbar" aria-label={noun === 'step' ? 'Flow' : 'Job'}>
        <Button icon={Plus} disabled={!!graph.broken} title="Ctrl+K" onClick={add}>
          Add {noun}
        </Button>
        <Button icon={Settings2} tone="quiet" onClick={() => update(path, { selected: undefined, view: 'Canvas' })}>
          Settings
        </Button>
        <Tabs
          compact
          label="View"
          tabs={[{ id: 'Canvas' }, { id: 'YAML' }]}
          value={session.view}
          onChange={(view) => update(path, { view: view as Session['view'], reveal: undefined })}
        />
        <span className="spacer" />
        {session.run && <RunState run={session.run} />}
        <Button icon={Variable} tone="quiet" onClick={() => setConfiguring(true)}>
          Parameters {overrides > 0 && <span className="badge">{overrides}</span>}
        </Button>
        {isRunning(session.run) ? (
          <Button icon={Square} tone="danger" onClick={() => cancelRun(path)}>
            Cancel
          </Button>
        ) : (
          <Button icon={Play} tone="primary" title="Save and run (Ctrl+Enter)" disabled={graph.steps.length === 0} onClick={run}>
            Run
          </Button>
        )}
      </div>
      <div className="fill">
        {session.view === 'YAML' ? (
          <Split id="source" direction="vertical" sizes={[68, 32]}>
            <Source flow={flow} locked={!!buffer.locked} />
            <Results flow={flow} />
          </Split>
        ) : graph.broken || (large && graph.steps.length > 0) ? (
          canvas
        ) : (
          <Split id="flow" direction="vertical" sizes={[23, 44, 33]}>
            {canvas}
            {editor}
            <Results flow={flow} />
          </Split>
        )}
      </div>
      {adding && (
        <AddStep
          flow={flow}
          after={adding.after}
          onClose={(added) => {
            setAdding(undefined);
            if (!added) return;
            update(path, { pane: 'Preview' });
            enter();
          }}
        />
      )}
      {sampled && <SampleData flow={flow} step={sampled} onClose={() => setSampled(undefined)} />}
      {configuring && <Parameters flow={flow} onClose={() => setConfiguring(false)} />}
    </div>
  );
}
