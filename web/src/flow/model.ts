// All that the views of one open flow or job share.

import { useMemo, useState } from 'react';
import type { Document } from 'yaml';
import { ask } from '../api/client';
import type { Field, Request, Sample, Table } from '../api/types';
import { serversOf } from '../model/databases';
import { Editor } from '../model/edits';
import { type Link, readGraph, type Step } from '../model/graph';
import { beside } from '../model/paths';
import { distinct, type Placed, withSoundSteps } from '../model/problems';
import { grammarOf, kindsOf } from '../model/schema';
import { asList, asMap, asText, edit } from '../model/yaml';
import { useAbout, useAnswer, useUnsaved } from '../state/hooks';
import { update, useSession } from '../state/sessions';
import { change, useWorkspace } from '../state/workspace';

/** How long typing must pause, in ms, before the rows are previewed and before the whole flow is checked. */
const previewPause = 70;
const checkPause = 250;
/** For both, if each would send a query to a database server. */
const serverPause = 800;
const previewRows = 50;

const rejectFields: Field[] = [
  { name: 'error_step', type: 'string' },
  { name: 'error_line', type: 'integer' },
  { name: 'error_message', type: 'string' },
];

export type FlowModel = ReturnType<typeof useFlow>;
export type Preview = Omit<Sample, 'problems'> & { problems: Placed[] };

export function useFlow(path: string, text: string) {
  const about = useAbout();
  const kinds = useMemo(() => kindsOf(about), [about]);
  const session = useSession(path);
  const unsaved = useUnsaved();
  const graph = useMemo(() => readGraph(text, kinds), [text, kinds]);
  const grammar = useMemo(() => grammarOf(about, graph.list), [about, graph.list]);
  const flow = { path, text, graph, kinds };
  const selected = graph.steps.find(({ name }) => name === session.selected);

  const declared = Object.keys(asMap(graph.data.params));
  const params = Object.fromEntries(Object.entries(session.params).filter(([name]) => declared.includes(name)));
  const request: Request = { path, params, files: unsaved.files };
  const key = JSON.stringify([text, params]) + unsaved.key;

  // Half an address may be someone else's server, so a new one waits for the user's word.
  const servers = serversOf(graph, params);
  const [trusted, setTrusted] = useState(servers);
  const isHeld = servers.some((server) => !trusted.includes(server));
  const isReady = !graph.broken && graph.steps.length > 0 && !isHeld;
  const pause = (usual: number) => (servers.length > 0 ? serverPause : usual);
  const check = (signal: AbortSignal) => withSoundSteps(flow, (text) => ask('check', { ...request, text }, signal));
  const findings = useAnswer(isReady ? check : undefined, key, pause(checkPause));

  const previewOf = (step: string, signal?: AbortSignal, given?: Table): Promise<Preview> => {
    const rows = given ? 1000 : previewRows;
    const name = graph.steps.find((s) => s.name === step || step.startsWith(s.name + '.'))?.name;
    return withSoundSteps(flow, (text) => ask('preview', { ...request, text, step, rows, given }, signal), name);
  };
  const shown = graph.list === 'steps' ? (selected ?? graph.steps.at(-1))?.name : undefined;
  const outlet = session.outlet?.step === shown ? session.outlet?.name : undefined;
  const previewed = shown && (outlet ? `${shown}.${outlet}` : shown);
  const preview = useAnswer(
    previewed && isReady ? (signal) => previewOf(previewed, signal) : undefined,
    key,
    pause(previewPause),
    previewed,
  );

  const functionFiles = asList(graph.data.functions).map((file) => beside(path, asText(file)));
  const revision = useWorkspace((state) => state.revision);
  const own = useAnswer(
    functionFiles.length > 0
      ? (signal) => ask('functions', { functions: functionFiles, files: unsaved.files }, signal)
      : undefined,
    JSON.stringify([functionFiles, functionFiles.map((file) => unsaved.files[file]), revision]),
  ).value?.entries;

  const findingsOf = (name: string) => findings.value?.steps?.find((step) => step.name === name);
  const fieldsOn = ({ source, outlet }: Link): Field[] =>
    outlet === 'errors' ? [...inputsOf(source), ...rejectFields] : outputsOf(source);
  const guessed = new Map<string, Field[]>();
  const outputsOf = (name: string): Field[] => {
    const known = (name === previewed ? preview.value?.output?.fields : undefined) ?? findingsOf(name)?.fields ?? [];
    // Until a step's own fields are known, those that enter it are the best guess.
    if (known.length === 0 && !guessed.has(name)) guessed.set(name, inputsOf(name));
    return known.length > 0 ? known : (guessed.get(name) ?? []);
  };
  const inputsOf = (name: string, role: Link['role'] = 'from'): Field[] => {
    const place = (step: string) => graph.steps.findIndex((other) => other.name === step);
    const links = graph.links.filter((link) => link.target === name && link.role === role && place(link.source) < place(name));
    return [...new Map(links.flatMap(fieldsOn).map((field) => [field.name, field])).values()];
  };

  const apply = (make: (doc: Document) => void, group?: string) => {
    const now = useWorkspace.getState().buffers[path]?.text ?? text;
    const whole = (doc: Document) => {
      make(doc);
      if (selected?.kind === 'route') new Editor(doc, kinds).followOutlets(graph);
    };
    change(path, edit(now, whole), group);
  };

  const unconnected = graph.steps
    .filter((step) => graph.list === 'steps' && !step.isSource && step.from.length === 0 && step.kind !== 'unsupported')
    .map(({ name }): Placed => ({
      step: name,
      message: `step "${name}" takes rows from no step`,
      hints: ['connect a step to it'],
    }));
  const found = [...(preview.value?.problems ?? []), ...(findings.value?.problems ?? [])];

  return {
    ...flow,
    about,
    session,
    grammar,
    request,
    params,
    selected,
    preview,
    previewed,
    previewOf,
    /** Lets previews go on, if a new address has stopped them. */
    connect: isHeld ? () => setTrusted([...trusted, ...servers]) : undefined,
    checking: findings.pending,
    problems: distinct([...unconnected, ...found.filter(({ step }) => !unconnected.some((other) => other.step === step))]),
    functionFiles,
    ownFunctions: own ?? [],
    findingsOf,
    inputsOf,
    outputsOf,
    apply,
    rewire: (make: (editor: Editor) => void) => apply((doc) => make(new Editor(doc, kinds))),
    select: (step: Step | string | undefined) => update(path, { selected: typeof step === 'object' ? step.name : step }),
  };
}
