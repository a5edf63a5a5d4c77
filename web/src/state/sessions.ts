// What is remembered of each flow or job while the page is open: its selection, its parameters and its last run.

import { create } from 'zustand';
import * as client from '../api/client';
import type { Counts, LogLine, Problem, Reject, RunEvent, TaskState } from '../api/types';
import { refresh, save } from './workspace';

export interface Run {
  id: string;
  state: 'running' | 'cancelling' | 'succeeded' | 'failed' | 'cancelled';
  done: number;
  total: number;
  seconds: number;
  counts: Counts[];
  tasks: Map<string, TaskState>;
  logs: LogLine[];
  rejects: Reject[];
  problems: Problem[];
}

export type Pane = 'Preview' | 'Problems' | 'Log' | 'Rejects' | 'Run';

export interface Session {
  selected?: string;
  /** The outlet to preview, while that step is selected. */
  outlet?: { step: string; name: string };
  /** A place to show in a script or in the YAML. */
  reveal?: { offset: number; file?: string; code?: string };
  view: 'Canvas' | 'YAML';
  pane: Pane;
  /** Values that stand in for the parameters' defaults, and aren't saved. */
  params: Record<string, string>;
  run?: Run;
}

const fresh: Session = { view: 'Canvas', pane: 'Preview', params: {} };
const useSessions = create<Record<string, Session>>(() => ({}));
const sessionOf = (path: string) => useSessions.getState()[path] ?? fresh;

export const useSession = (path: string) => useSessions((all) => all[path] ?? fresh);
export const update = (path: string, part: Partial<Session>) => useSessions.setState({ [path]: { ...sessionOf(path), ...part } });
export const isRunning = (run?: Run) => run?.state === 'running' || run?.state === 'cancelling';
export const anyRunning = () => Object.values(useSessions.getState()).some(({ run }) => isRunning(run));

const mostLogLines = 5000;

function advance(run: Run, event: RunEvent): Run {
  const problems = event.problems ?? [];
  const ended = event.ended || problems.length > 0;
  const failure = run.state === 'cancelling' ? 'cancelled' : 'failed';
  return {
    ...run,
    state: !ended ? run.state : problems.length === 0 ? 'succeeded' : failure,
    done: event.done ?? run.done,
    total: event.total ?? run.total,
    seconds: event.seconds ?? run.seconds,
    counts: event.counts ?? run.counts,
    tasks: new Map([...run.tasks, ...(event.tasks ?? []).map(({ name, state }) => [name, state] as const)]),
    logs: [...run.logs, ...(event.logs ?? [])].slice(-mostLogLines),
    rejects: [...run.rejects, ...(event.rejects ?? [])],
    problems,
  };
}

/** Saves everything, and runs the file on disk as `rowsmith run` would. */
export async function startRun(path: string, params: Record<string, string>) {
  if (isRunning(sessionOf(path).run) || !(await save())) return;
  const id = crypto.randomUUID();
  const empty = { counts: [], tasks: new Map<string, TaskState>(), logs: [], rejects: [], problems: [] };
  update(path, { pane: 'Run', run: { id, state: 'running', done: 0, total: 0, seconds: 0, ...empty } });
  const take = (event: RunEvent) => {
    const { run } = sessionOf(path);
    if (run && isRunning(run)) update(path, { run: advance(run, event) });
  };
  try {
    await client.run(id, { path, params }, take);
    take({ problems: [{ message: 'The server stopped before the run ended.' }] });
  } catch (error) {
    take({ problems: [{ message: client.messageOf(error) }] });
  }
  await refresh();
}

export async function cancelRun(path: string) {
  const { run } = sessionOf(path);
  if (run?.state !== 'running') return;
  update(path, { run: { ...run, state: 'cancelling' } });
  await client.cancelRun(run.id);
}
