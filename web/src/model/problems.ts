// Asking the server about a flow that is half built, and placing what it finds.

import type { Answer, Problem } from '../api/types';
import { Editor } from './edits';
import { downstream, type Graph, graphOf, type Kinds } from './graph';
import { edit, parse, type Path, pathAt } from './yaml';

export interface Placed extends Problem {
  /** The key that it is about, within its step if it has one. */
  key?: Path;
  /** `from` and `to` count within the flow as it is written. */
  exact?: boolean;
}

export interface Flow {
  path: string;
  text: string;
  graph: Graph;
  kinds: Kinds;
}

const mostTries = 8;

/**
 * Calls `ask` with the flow. If one step has it refused whole, that step and those that depend on it are left out, and
 * it is asked again, so the rest can be checked and previewed. It gives up once the step `wanted` is left out.
 */
export async function withSoundSteps<T extends Answer>(
  flow: Flow,
  ask: (text: string) => Promise<T>,
  wanted?: string,
): Promise<Omit<T, 'problems'> & { problems: Placed[] }> {
  const out = new Set<string>();
  const found: Placed[] = [];
  for (let tries = 1, text = flow.text; ; tries++) {
    const answer = await ask(text);
    // Rows go nowhere because of what was left out.
    const problems = (answer.problems ?? [])
      .filter(({ unfinished }) => !unfinished || out.size === 0)
      .map((problem) => place(problem, flow, text));
    const culprit = answer.unparsed ? problems[0]?.step : undefined;
    if (culprit) for (const name of downstream(flow.graph, culprit)) out.add(name);
    const hopeless = out.size === flow.graph.steps.length || (wanted !== undefined && out.has(wanted));
    const rest = culprit && !hopeless && tries < mostTries ? without(flow, out) : undefined;
    if (!rest) return { ...answer, problems: [...found, ...problems] };
    text = rest;
    if (wanted === undefined) found.push(...problems);
  }
}

function without(flow: Flow, out: Set<string>): string | undefined {
  try {
    return edit(flow.text, (doc) => new Editor(doc, flow.kinds).keep((name) => !out.has(name)));
  } catch {
    // One of them holds an anchor that the rest need.
    return undefined;
  }
}

function place(problem: Problem, flow: Flow, text: string): Placed {
  if (problem.file !== flow.path || problem.from === undefined) return problem;
  const exact = text === flow.text;
  if (problem.code !== undefined) return { ...problem, exact };
  const doc = parse(text);
  const path = pathAt(doc, problem.from);
  const step = path[0] === flow.graph.list ? graphOf(doc, flow.kinds).steps[Number(path[1])] : undefined;
  return { ...problem, exact, step: step?.name ?? problem.step, key: step ? path.slice(2) : path };
}

/** The problems that lie in a script, which is in `file` or, if that is empty, in a flow. */
export const inScript = (problems: Problem[], file: string, code: string) =>
  problems.filter(
    (problem) => problem.from !== undefined && (file ? problem.file === file : problem.code?.trimEnd() === code.trimEnd()),
  );

export function distinct<T extends Problem>(problems: T[]): T[] {
  return problems.filter((problem, i) => problems.findIndex(({ message }) => message === problem.message) === i);
}
