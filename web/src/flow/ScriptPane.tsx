// The scripts of a step, each in a tab.

import { Ellipsis, FileCode, FileInput, Pencil, Plus, SkipBack, SkipForward, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ask } from '../api/client';
import type { Json } from '../api/types';
import type { Group } from '../editor/Palette';
import { Workbench } from '../editor/Workbench';
import type { Step } from '../model/graph';
import { beside, extensions, isLanguage } from '../model/paths';
import { inScript } from '../model/problems';
import { codeOf, fileOf, setCode, setFile, type Slot, slotId } from '../model/scripts';
import { asList, asMap, setValue, valueAt } from '../model/yaml';
import { askText, choose } from '../state/dialogs';
import { useBuffer, useReference } from '../state/hooks';
import { change, createFile, useWorkspace } from '../state/workspace';
import { Button, Tabs } from '../ui/controls';
import { MenuButton } from '../ui/Menu';
import type { FlowModel } from './model';

interface Props {
  flow: FlowModel;
  step: Step;
  slots: Slot[];
  form: ReactNode;
  plugins: string[];
}

export function ScriptPane({ flow, step, slots, form, plugins }: Props) {
  const { graph, apply, session } = flow;
  const { data } = graph;
  const buffers = useWorkspace((state) => state.buffers);
  const pathOf = (slot: Slot) => fileOf(data, slot) && beside(flow.path, fileOf(data, slot));
  const textOf = (slot: Slot) => (pathOf(slot) ? (buffers[pathOf(slot)]?.text ?? '') : codeOf(data, slot));
  const problemsIn = (slot: Slot) => inScript(flow.problems, pathOf(slot), textOf(slot));

  const [chosen, setChosen] = useState({ id: '', reveal: undefined as typeof session.reveal });
  const { reveal } = session;
  const revealed =
    reveal !== chosen.reveal &&
    slots.find((s) => (reveal?.code === undefined ? pathOf(s) === reveal?.file : textOf(s).trimEnd() === reveal.code.trimEnd()));
  if (revealed) setChosen({ id: slotId(revealed), reveal });
  const show = (id: string) => setChosen({ id, reveal });
  const slot = (slots.find((s) => slotId(s) === chosen.id) ?? slots.find((s) => s.label === 'Main') ?? slots[0]) as Slot;
  const { syntax } = slot;
  const file = pathOf(slot);
  const buffer = useBuffer(file);
  const readOnly = !!file && (!buffer || !!buffer.locked || !!buffer.failure);
  const library = useReference(syntax);
  const code = textOf(slot);
  const at = [...step.path, step.kind];

  const toFile = async () => {
    const stem = slots.length > 1 && slot.label !== 'Main' ? `${step.name}-${slot.label.toLowerCase()}` : step.name;
    const name = await askText(
      'Keep the script in a file',
      'File',
      `${stem}.${isLanguage(syntax) ? extensions[syntax] : syntax}`,
      'Use this file',
    );
    if (!name) return;
    const isThere = useWorkspace.getState().files.some(({ path }) => path === beside(flow.path, name));
    if ((code === '' && isThere) || (await createFile(beside(flow.path, name), code))) apply((doc) => setFile(doc, slot, name));
  };
  const addTab = async () => {
    const index = asList(asMap(step.spec).scripts).length;
    const name = await askText('New script', 'Name', `Script ${index + 1}`, 'Add');
    if (!name) return;
    apply((doc) => setValue(doc, [...at, 'scripts', index], { name, code: '' }));
    show(`javascript/scripts/${index}`);
  };
  const renameTab = async () => {
    const name = await askText('Rename the script', 'Name', slot.label, 'Rename');
    if (name) apply((doc) => setValue(doc, [...slot.at, 'name'], name));
  };
  const promote = async (role: 'start' | 'end') => {
    if (asMap(step.spec)[role] && !(await choose(`Replace the ${role} script?`, 'The step already has one.', 'Replace'))) return;
    const script: Json = file ? { file: fileOf(data, slot) } : { code };
    apply((doc) => {
      setValue(doc, [...at, role], script);
      dropTab(doc);
    });
    show(`javascript/${role}`);
  };
  const dropTab: Parameters<typeof apply>[0] = (doc) =>
    setValue(doc, asList(valueAt(data, [...at, 'scripts'])).length > 1 ? slot.at : [...at, 'scripts'], undefined);
  const isNamed = slot.at.includes('scripts');

  const addOutput = (name: string) => {
    const index = asList(asMap(step.spec).fields).length;
    if (syntax === 'javascript') apply((doc) => setValue(doc, [...at, 'fields', index], { name }));
    if (syntax !== 'phixscript') return;
    apply((doc) => setValue(doc, [...at, 'attributes', name], ''));
    show(`phixscript/attributes/${name}`);
  };
  const addPlugin = (name: string) =>
    flow.rewire((editor) => flow.select(editor.add('udf', { class: name }, 'udf', { source: step.name, outlet: '' })));
  const extra: Group[] = [
    { title: 'Plug-in classes', items: plugins.map((name) => ({ name, detail: 'adds a step', effect: () => addPlugin(name) })) },
  ];

  const tabs = slots.map((s) => {
    const mark = problemsIn(s).length > 0 ? 'bad' : s.optional && (pathOf(s) || textOf(s)) ? 'filled' : undefined;
    return { id: slotId(s), label: s.label, mark } as const;
  });
  const isStep = graph.list === 'steps';
  // A job's sql task can name a file, but the sql step can't.
  const mayHaveFile = syntax !== 'sql' || !isStep;
  const menu = [
    !!file && !readOnly && { label: 'Move into the flow', icon: FileInput, run: () => apply((doc) => setCode(doc, slot, code)) },
    !file && mayHaveFile && { label: 'Keep in a file…', icon: FileCode, run: toFile },
    isNamed && { label: 'Rename…', icon: Pencil, run: renameTab },
    isNamed && { label: 'Make it the start script', icon: SkipBack, run: () => promote('start') },
    isNamed && { label: 'Make it the end script', icon: SkipForward, run: () => promote('end') },
    isNamed && { label: 'Remove', icon: Trash2, run: () => apply(dropTab) },
  ];
  const above = graph.steps.slice(0, step.path[1]).map(({ name }) => name);
  const defaults = Object.entries(asMap(data.params)).filter((entry): entry is [string, string] => typeof entry[1] === 'string');

  return (
    <Workbench
      id={slotId(slot) + file + (buffer ? 'read' : '')}
      label={`${slot.label} code`}
      code={code}
      onChange={(text) => (file ? change(file, text, 'code') : apply((doc) => setCode(doc, slot, text), slotId(slot)))}
      readOnly={readOnly}
      placeholder={buffer?.failure ?? slot.placeholder}
      problems={problemsIn(slot)}
      reveal={reveal === chosen.reveal ? reveal : undefined}
      vocabulary={{
        syntax,
        library,
        inputs: flow.inputsOf(step.name),
        outputs: flow.outputsOf(step.name),
        params: Object.keys(asMap(data.params)),
        own: syntax === 'sql' ? [] : flow.ownFunctions,
        tables: syntax === 'sql' && isStep ? ['input', ...above] : undefined,
      }}
      evaluate={(text) =>
        ask('eval', {
          ...flow.request,
          text,
          language: isLanguage(syntax) ? syntax : undefined,
          functions: flow.functionFiles,
          params: { ...Object.fromEntries(defaults), ...flow.params },
        })
      }
      inStep={isStep}
      defines={isLanguage(step.kind)}
      onNewOutput={addOutput}
      extra={extra}
      lead={
        <>
          <Tabs label="Scripts" tabs={tabs} value={slotId(slot)} onChange={show} />
          {step.kind === 'javascript' && <Button icon={Plus} label="New script" onClick={addTab} />}
        </>
      }
      tools={
        <>
          {file && <span className="hint mono clipped">{fileOf(data, slot)}</span>}
          {menu.some(Boolean) && <MenuButton icon={Ellipsis} label="Script options" items={menu} />}
        </>
      }
      side={form}
      sideIsWide={['javascript', 'phixscript', 'route'].includes(step.kind) || !isStep}
    />
  );
}
