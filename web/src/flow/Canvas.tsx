import { Background, type Connection, type Edge, Handle, MarkerType, type Node, type NodeProps, Position } from '@xyflow/react';
import { Panel, ReactFlow, ReactFlowProvider, useReactFlow, useStore, type XYPosition } from '@xyflow/react';
import {
  CircleAlert,
  CircleCheck,
  CircleMinus,
  LoaderCircle,
  Maximize2,
  Minimize2,
  Minus,
  Plus,
  Scan,
  Table2,
  Trash2,
  Unlink,
} from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { TaskState } from '../api/types';
import { titleOf } from '../form/context';
import { type Link, outletsOf, resolve, type Step } from '../model/graph';
import { attempt } from '../state/dialogs';
import { useLatest } from '../state/hooks';
import { isRunning, type Run } from '../state/sessions';
import { Button, classes } from '../ui/controls';
import { Menu, type Opened } from '../ui/Menu';
import { iconOf, lookOf, summaryOf } from './kinds';
import { arrange, headHeight, nodeWidth, outletHeight } from './layout';
import type { FlowModel } from './model';
import { hasSample } from './SampleData';

/** The type of the data in a drag from the file tree. */
export const draggedFile = 'application/x-rowsmith-path';

export interface CanvasActions {
  addAfter: (after?: { source: string; outlet: string }) => void;
  addFile: (path: string) => void;
  sample: (step: Step) => void;
  /** Moves the focus to the selected step's editor. */
  enter: () => void;
  setLarge: (large: boolean) => void;
}

interface Props {
  flow: FlowModel;
  actions: CanvasActions;
  /** It has the whole view to itself. */
  large: boolean;
}

type Box = Node<{ step: Step; outlets: string[]; problem?: string; state?: TaskState }>;
type Arrow = Edge<{ link: Link; fixed: boolean }>;

const stateIcons = { running: LoaderCircle, succeeded: CircleCheck, failed: CircleAlert, skipped: CircleMinus };
// React Flow takes an empty id for none.
const handleOf = (outlet: string) => `out ${outlet}`;

function StepBox({ data: { step, outlets, problem, state } }: NodeProps<Box>) {
  const Icon = iconOf(step);
  const State = state ? stateIcons[state] : problem && CircleAlert;
  const summary = summaryOf(step);
  return (
    <div className={classes('box', problem && 'bad')} data-family={lookOf(step.path[0], step.kind).family} title={problem}>
      {!step.isSource && <Handle type="target" position={Position.Left} />}
      <div className="head">
        <span className="glyph">
          <Icon size={16} aria-hidden />
        </span>
        <span className="words">
          <strong>{step.name}</strong>
          <small>{summary || titleOf(step.kind)}</small>
        </span>
        {State && <State size={15} className={classes('state', state ?? 'failed')} aria-label={state ?? 'has a problem'} />}
        {outlets.includes('') && <Handle id={handleOf('')} type="source" position={Position.Right} />}
      </div>
      {outlets.filter(Boolean).map((outlet) => (
        <div key={outlet} className="outlet">
          {outlet.replace('_', ' ')}
          <Handle id={handleOf(outlet)} type="source" position={Position.Right} />
        </div>
      ))}
    </div>
  );
}

const nodeTypes = { step: StepBox };
const roleLabels: Partial<Record<Link['role'], string>> = { after_any: 'if any', after_end: 'always' };

function rowsOn(run: Run | undefined, { source, outlet }: Link): string | undefined {
  const counts = run?.counts.find(({ name }) => name === source);
  const rows = counts && (outlet === '' ? counts.out : (counts.outlets?.[outlet] ?? (outlet === 'errors' ? counts.rejected : 0)));
  return rows?.toLocaleString('en-US');
}

function Board({ flow, actions, large }: Props) {
  const { graph, selected, session, select, rewire } = flow;
  const isJob = graph.list === 'tasks';
  const { fitView, zoomIn, zoomOut, getViewport, setViewport } = useReactFlow();
  const [menu, setMenu] = useState<Opened>();
  const [chosenEdge, setChosenEdge] = useState<string>();

  const outlets = (step: Step) => (isJob ? ['', 'on_failure'] : outletsOf(graph, step, flow.findingsOf(step.name)?.outlets));
  const heightOf = (step: Step) => headHeight + outletHeight * outlets(step).filter(Boolean).length;
  // The server alone knows which steps a query uses as tables.
  const found = graph.steps.flatMap(({ name }) =>
    (flow.findingsOf(name)?.pipes ?? []).flatMap((pipe): Link[] => {
      const end = resolve(graph.steps, pipe);
      const isKnown = graph.links.some((link) => link.target === name && link.source === end?.source);
      return end && !isKnown ? [{ ...end, target: name, role: 'pipe' }] : [];
    }),
  );
  const links = [...graph.links, ...found];
  const structure = JSON.stringify([
    graph.steps.map((step) => [step.name, heightOf(step)]),
    links.map((l) => [l.source, l.target]),
  ]);
  const places = useMemo(() => arrange(...(JSON.parse(structure) as Parameters<typeof arrange>)), [structure]);
  const [moved, setMoved] = useState({ structure, places: new Map<string, XYPosition>() });
  const dragged = moved.structure === structure ? moved.places : new Map<string, XYPosition>();

  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const [fitted, setFitted] = useState(0);
  useEffect(() => {
    void fitView({ maxZoom: 1, minZoom: large ? 0.2 : 0.6, padding: '16px' }).then(() => setFitted((n) => n + 1));
  }, [structure, width, height, large, fitView]);
  // A flow that is too large to fit shows its selected step, or else its first.
  const wanted = places.get((selected ?? graph.steps[0])?.name ?? '');
  const isSelected = useLatest(!!selected);
  const lastFit = useRef(0);
  useEffect(() => {
    if (!wanted || fitted === 0 || (!isSelected.current && lastFit.current === fitted)) return;
    const { x: now, y, zoom } = getViewport();
    const x = lastFit.current === fitted ? now : Math.max(now, 8);
    lastFit.current = fitted;
    const within = (shift: number, at: number, size: number, room: number) =>
      Math.min(Math.max(shift, 8 - at * zoom), room - 8 - (at + size) * zoom);
    void setViewport({ x: within(x, wanted.x, nodeWidth, width), y: within(y, wanted.y, headHeight, height), zoom });
  }, [wanted, fitted, width, height, isSelected, getViewport, setViewport]);

  const nodes = graph.steps.map((step): Box => {
    const problem = flow.problems.find((p) => p.step === step.name && !p.unfinished)?.message;
    const measured = { width: nodeWidth, height: heightOf(step) };
    const handle = (type: 'source' | 'target', id: string | undefined, y: number) => {
      const position = type === 'source' ? Position.Right : Position.Left;
      return { type, id, position, x: type === 'source' ? nodeWidth - 5 : -5, y: y - 5, width: 10, height: 10 };
    };
    const named = outlets(step).filter(Boolean);
    const level = (outlet: string) => (outlet ? headHeight + outletHeight * (named.indexOf(outlet) + 0.5) : headHeight / 2);
    return {
      id: step.name,
      type: 'step',
      position: dragged.get(step.name) ?? places.get(step.name) ?? { x: 0, y: 0 },
      ...measured,
      measured,
      handles: [handle('target', undefined, level('')), ...outlets(step).map((o) => handle('source', handleOf(o), level(o)))],
      selected: step === selected,
      ariaLabel: `${isJob ? 'Task' : 'Step'} ${step.name}`,
      data: { step, outlets: outlets(step), problem, state: isJob ? session.run?.tasks.get(step.name) : undefined },
    };
  });
  const edges = links.map((link): Arrow => {
    const id = JSON.stringify([link.source, link.outlet, link.target, link.role]);
    const isBad = link.outlet === 'errors' || link.role === 'on_failure';
    return {
      id,
      source: link.source,
      target: link.target,
      sourceHandle: handleOf(link.role === 'on_failure' ? link.role : link.outlet),
      label: isJob ? roleLabels[link.role] : rowsOn(session.run, link),
      labelBgPadding: [5, 2],
      labelBgBorderRadius: 8,
      ariaLabel: `Link from ${link.source} to ${link.target}`,
      className: classes(link.role === 'pipe' && 'pipe', isBad && 'bad'),
      markerEnd: { type: MarkerType.ArrowClosed, width: 14, height: 14, color: isBad ? 'var(--bad)' : 'var(--link)' },
      animated: !isJob && isRunning(session.run),
      selected: id === chosenEdge,
      data: { link, fixed: found.includes(link) },
    };
  });

  const connect = ({ source, target, sourceHandle }: Connection) => {
    const outlet = sourceHandle?.slice(handleOf('').length) ?? '';
    const step = graph.steps.find(({ name }) => name === target);
    // The second link into a join or a lookup brings its other side.
    const sideKey = step?.kind === 'join' ? 'with' : step?.kind === 'lookup' ? 'from' : undefined;
    const needsSide =
      step && sideKey && step.from.length > 0 && !graph.links.some((l) => l.target === target && l.role === 'pipe');
    const link: Link = isJob
      ? { source, target, outlet: '', role: outlet ? 'on_failure' : 'after' }
      : { source, target, outlet, ...(needsSide ? { role: 'pipe', at: [...step.path, step.kind, sideKey] } : { role: 'from' }) };
    attempt(() => rewire((editor) => editor.connect(link)));
  };
  const unlink = (edge?: Arrow) => {
    if (edge?.data?.fixed) throw new Error('This link comes from the step’s query. Change the query to remove it.');
    if (edge?.data) rewire((editor) => edge.data && editor.disconnect(edge.data.link));
  };
  const remove = (step: Step) => rewire((editor) => editor.remove(step));
  const openMenu = (event: MouseEvent | globalThis.MouseEvent, ...items: Opened['items']) => {
    event.preventDefault();
    setMenu({ x: event.clientX, y: event.clientY, items });
  };
  const choose = (step?: string, edge?: string) => {
    if (!edge) select(step);
    setChosenEdge(edge);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const focused = (event.target as Element).closest('[data-id]')?.getAttribute('data-id');
    const step = graph.steps.find(({ name }) => name === focused);
    const edge = edges.find(({ id }) => id === (focused ?? chosenEdge));
    const moves: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
    const next = step && graph.steps[step.path[1] + (moves[event.key] ?? NaN)];
    const board = event.currentTarget;
    if (next) board.querySelectorAll<HTMLElement>('.react-flow__node')[next.path[1]]?.focus();
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      attempt(() => (step ? remove(step) : unlink(edge)));
      board.focus();
    } else if (event.key === 'Enter' && step) actions.enter();
    else if (event.key === 'Escape') choose();
    else return;
    event.preventDefault();
  };

  return (
    <div
      className="canvas"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => target.matches('.react-flow__node') && choose(target.dataset.id)}
      onDragOver={(event) => event.dataTransfer.types.includes(draggedFile) && event.preventDefault()}
      onDrop={(event) => attempt(() => actions.addFile(event.dataTransfer.getData(draggedFile)))}
    >
      <ReactFlow<Box, Arrow>
        aria-label="Canvas"
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        minZoom={0.15}
        connectionRadius={60}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        disableKeyboardA11y
        onNodesChange={(changes) => {
          const moves = changes.flatMap((c) => (c.type === 'position' && c.position ? [[c.id, c.position] as const] : []));
          if (moves.length > 0) setMoved({ structure, places: new Map([...dragged, ...moves]) });
        }}
        onConnect={connect}
        onNodeClick={(_, node) => choose(node.id)}
        onNodeDoubleClick={actions.enter}
        onEdgeClick={(_, edge) => choose(undefined, edge.id)}
        onPaneClick={() => choose()}
        onPaneContextMenu={(event) =>
          openMenu(event, { label: isJob ? 'Add task' : 'Add step', icon: Plus, run: () => actions.addAfter() })
        }
        onEdgeContextMenu={(event, edge) => openMenu(event, { label: 'Remove link', icon: Unlink, run: () => unlink(edge) })}
        onNodeContextMenu={(event, { data: { step, outlets } }) =>
          openMenu(
            event,
            ...(isJob ? [''] : outlets).map((outlet) => ({
              label: outlet ? `Add after “${outlet}”` : 'Add after this',
              icon: Plus,
              run: () => actions.addAfter({ source: step.name, outlet }),
            })),
            hasSample(step) && { label: 'Sample data', icon: Table2, run: () => actions.sample(step) },
            { label: 'Remove', icon: Trash2, run: () => remove(step) },
          )
        }
      >
        <Background gap={18} size={1.2} />
        <Panel position="top-right" className="zoom">
          <Button icon={Minus} label="Zoom out" onClick={() => zoomOut()} />
          <Button icon={Plus} label="Zoom in" onClick={() => zoomIn()} />
          <Button
            icon={Scan}
            label="Tidy and fit"
            onClick={() => {
              setMoved({ structure, places: new Map() });
              return fitView({ maxZoom: 1, padding: '16px' });
            }}
          />
          <Button
            icon={large ? Minimize2 : Maximize2}
            label={large ? 'Show the panes' : 'Enlarge the canvas'}
            onClick={() => actions.setLarge(!large)}
          />
        </Panel>
      </ReactFlow>
      {menu && <Menu {...menu} onClose={() => setMenu(undefined)} />}
    </div>
  );
}

export const Canvas = (props: Props) => (
  <ReactFlowProvider>
    <Board {...props} />
  </ReactFlowProvider>
);
