// The pane below a flow: its preview, problems, log, rejects and last run.

import { CircleCheck, Database, Eye, LoaderCircle, Play, ScrollText, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { outletsOf } from '../model/graph';
import type { Placed } from '../model/problems';
import { type Pane, type Run, update } from '../state/sessions';
import { open } from '../state/workspace';
import { Button, classes, count, Empty, Select, Tabs } from '../ui/controls';
import { BeforeAndAfter, Failure, Failures, Grid, Log, Rejects } from '../ui/Grid';
import type { FlowModel } from './model';

function goTo(flow: FlowModel, { step, file, code, from = 0, key, exact }: Placed) {
  const inFlow = file === flow.path && code === undefined;
  if (
    flow.graph.steps.some(({ name }) => name === step) &&
    (!inFlow || flow.session.view === 'Canvas') &&
    !flow.functionFiles.includes(file ?? '')
  ) {
    update(flow.path, { selected: step, view: 'Canvas', reveal: key ? undefined : { offset: from, file, code } });
  } else if (file && file !== flow.path) open(file);
  else update(flow.path, { view: 'YAML', reveal: { offset: exact && inFlow ? from : 0 } });
}

function Problem({ flow, problem }: { flow: FlowModel; problem: Placed }) {
  const { step, file, line, code, key } = problem;
  const place = [step, code === undefined && file !== flow.path && file, !key && line && `line ${line}`]
    .filter(Boolean)
    .join(', ');
  return (
    <Failure problem={problem}>
      {place && (
        <Button tone="quiet" onClick={() => goTo(flow, problem)}>
          {place}
        </Button>
      )}
    </Failure>
  );
}

function PreviewPane({ flow, both }: { flow: FlowModel; both: boolean }) {
  const { value, pending } = flow.preview;
  // Rows stay in sight, dimmed, while a script is half typed.
  const [good, setGood] = useState(value);
  if (value?.output && value !== good) setGood(value);
  if (flow.connect) {
    return (
      <Empty icon={Database} title="A database’s address has changed">
        <p>Previews and checks wait until it is complete.</p>
        <Button tone="primary" onClick={flow.connect}>
          Connect
        </Button>
      </Empty>
    );
  }
  if (!flow.previewed) return <Empty icon={Eye} title="The rows after the selected step appear here" />;
  if (!value) return <Empty title="Reading the first rows…" />;
  const sample = value.output ? value : good;
  return (
    <div className="column" aria-busy={pending}>
      {value.problems.map((problem, i) => (
        <Problem key={i} flow={flow} problem={problem} />
      ))}
      {sample?.output && (
        <div className={classes('column', sample !== value && 'stale')}>
          {both && sample.input ? (
            <BeforeAndAfter sample={sample} />
          ) : (
            <Grid label="After" table={sample.output} changes={sample.changes} />
          )}
        </div>
      )}
      {value.notes && <p className="status">{value.notes.join(' · ')}</p>}
    </div>
  );
}

const endings: Record<Run['state'], string> = {
  running: 'Running',
  cancelling: 'Cancelling',
  succeeded: 'Succeeded',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

export function RunState({ run }: { run: Run }) {
  const isOver = run.state !== 'running' && run.state !== 'cancelling';
  return (
    <span className={classes('run-state', run.state)} role="status" aria-label="Run">
      {!isOver && <LoaderCircle size={15} className="state running" aria-hidden />}
      {!isOver && run.total > 0 && <progress aria-label="Progress" max={run.total} value={run.done} />}
      {endings[run.state]}
      {run.seconds > 0 && (
        <small>{run.seconds < 1 ? `${Math.ceil(run.seconds * 1000)} ms` : `${run.seconds.toFixed(1)} s`}</small>
      )}
    </span>
  );
}

function RunPane({ flow, run }: { flow: FlowModel; run: Run }) {
  const numbers = ['In', 'Out', 'Skipped', 'Rejected'].map((name) => ({ name, type: 'count' }));
  const counts = run.counts.map((c) => [c.name, ...[c.in, c.out, c.skipped, c.rejected].map((n) => n.toLocaleString('en-US'))]);
  const text = (name: string) => ({ name, type: '' });
  return (
    <div className="column">
      {run.state === 'cancelled' ? (
        <p className="status">The run was cancelled. The flow that was running replaced none of its outputs.</p>
      ) : (
        run.problems.map((problem, i) => <Problem key={i} flow={flow} problem={problem} />)
      )}
      <div className="compare">
        {flow.graph.list === 'tasks' && (
          <Grid label="Tasks" table={{ fields: [text('Task'), text('State')], rows: [...run.tasks] }} />
        )}
        {counts.length > 0 && <Grid label="Counts" table={{ fields: [text('Step'), ...numbers], rows: counts }} />}
      </div>
    </div>
  );
}

export function Results({ flow }: { flow: FlowModel }) {
  const { session, graph, problems, preview, path } = flow;
  const { run } = session;
  const isJob = graph.list === 'tasks';
  const [both, setBoth] = useState(true);
  const [origin, setOrigin] = useState({ of: 'Preview', run: undefined as string | undefined });
  if (run && origin.run !== run.id) setOrigin({ of: 'Last run', run: run.id });
  const pane = isJob && session.pane === 'Preview' ? 'Problems' : session.pane;
  const { logs = [], rejects = [] } = (isJob || origin.of === 'Last run' ? run : preview.value) ?? {};
  const step = flow.selected ?? graph.steps.at(-1);
  const outlets = step && !isJob ? outletsOf(graph, step, flow.findingsOf(step.name)?.outlets).filter(Boolean) : [];
  const changesRows = !!step && !step.isSource && step.kind !== 'write';
  const rows = preview.value?.output?.rows.length;

  const tabs = [
    ...(isJob ? [] : [{ id: 'Preview' }]),
    { id: 'Problems', badge: problems.length, ...(problems.some(({ unfinished }) => !unfinished) && { mark: 'bad' as const }) },
    { id: 'Log', badge: logs.length },
    { id: 'Rejects', badge: rejects.length },
    { id: 'Run', label: 'Counts' },
  ];
  return (
    <section className="column" aria-label="Results">
      <div className="bar slim">
        <Tabs label="Results" tabs={tabs} value={pane} onChange={(id) => update(path, { pane: id as Pane })} />
        <span className="spacer" />
        {pane === 'Preview' && step && (
          <>
            <span className="hint clipped">
              {rows !== undefined && `${preview.value?.more ? 'First ' : ''}${count(rows, 'row')} after ${step.name}`}
            </span>
            {outlets.length > 0 && (
              <Select
                aria-label="Outlet"
                value={session.outlet?.step === step.name ? session.outlet.name : ''}
                blank="All good rows"
                choices={outlets}
                onChange={(name) => update(path, { outlet: { step: step.name, name } })}
              />
            )}
            {changesRows && (
              <Tabs
                compact
                label="Compare"
                tabs={[{ id: 'Before and after' }, { id: 'After' }]}
                value={both ? 'Before and after' : 'After'}
                onChange={(id) => setBoth(id !== 'After')}
              />
            )}
          </>
        )}
        {(pane === 'Log' || pane === 'Rejects') && run && !isJob && (
          <Tabs
            compact
            label="Origin"
            tabs={[{ id: 'Preview' }, { id: 'Last run' }]}
            value={origin.of}
            onChange={(of) => setOrigin({ ...origin, of })}
          />
        )}
      </div>
      {pane === 'Preview' &&
        (graph.broken ? (
          <Failures problems={[graph.broken]} />
        ) : (
          <PreviewPane key={flow.previewed} flow={flow} both={both && changesRows} />
        ))}
      {pane === 'Problems' && (
        <div className="scroll" aria-busy={flow.checking}>
          <Failures problems={graph.broken && [graph.broken]} />
          {problems.map((problem, i) => (
            <Problem key={i} flow={flow} problem={problem} />
          ))}
          {problems.length === 0 && !graph.broken && (
            <Empty
              icon={CircleCheck}
              title={flow.connect ? 'Not checked until you connect, under Preview' : flow.checking ? 'Checking…' : 'No problems'}
            />
          )}
        </div>
      )}
      {pane === 'Log' && (logs.length > 0 ? <Log lines={logs} /> : <Empty icon={ScrollText} title="Nothing was logged" />)}
      {pane === 'Rejects' && (
        <div className="scroll">
          <Rejects rejects={rejects} />
          {rejects.length === 0 && (
            <Empty icon={ShieldCheck} title="No rejected rows">
              <p>A step collects the rows that it fails on when its bad rows go to a file.</p>
            </Empty>
          )}
        </div>
      )}
      {pane === 'Run' &&
        (run ? <RunPane flow={flow} run={run} /> : <Empty icon={Play} title="Run it to see what each step did" />)}
    </section>
  );
}
