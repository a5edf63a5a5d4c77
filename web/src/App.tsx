import {
  Copy,
  Ellipsis,
  Keyboard,
  ListChecks,
  Moon,
  PlugZap,
  Redo2,
  Save,
  SquareFunction,
  Sun,
  Undo2,
  Upload,
  Workflow,
  X,
} from 'lucide-react';
import { Component, type ReactNode, useEffect, useState } from 'react';
import { newFlow, newFunctions, newJob, saveAs, upload } from './files/actions';
import { iconOfFile, Tree } from './files/Tree';
import { DatabaseView, DataView, ImportView, Loaded, ScriptView, TestView, TextView } from './files/views';
import { FlowView } from './flow/FlowView';
import { baseName, isData, isDatabase, isLanguage, syntaxOf } from './model/paths';
import { attempt } from './state/dialogs';
import { useShortcut } from './state/hooks';
import { anyRunning } from './state/sessions';
import { close, open, refresh, save, travel, unsavedOf, useWorkspace } from './state/workspace';
import { Button, Empty, rove, Split } from './ui/controls';
import { Dialog, Raised } from './ui/Dialog';
import { MenuButton } from './ui/Menu';

/** How often, in ms, the folder is looked at for changes made outside. */
const lookEvery = 2000;

const shortcuts = [
  ['Ctrl+S', 'Save; with Shift, save as'],
  ['Ctrl+Z', 'Undo; with Shift, redo'],
  ['Ctrl+Enter', 'Save and run'],
  ['Ctrl+K', 'Add a step'],
  ['Ctrl+P', 'Find a file'],
  ['F6', 'Go to the next pane; with Shift, the one before'],
  ['Arrows', 'Move among steps, files, tabs and functions; resize at a divider'],
  ['Enter', 'Edit the step, open the file, or insert the field or function'],
  ['Delete', 'Remove the step, link or file'],
  ['Ctrl+Space', 'Complete a name'],
  ['Ctrl+F', 'Find and replace in a script'],
  ['Esc, then Tab', 'Leave a script'],
];

function View({ path }: { path: string }) {
  const file = useWorkspace((state) => state.files.find((entry) => entry.path === path));
  const syntax = syntaxOf(path);
  if (file?.kind === 'test') return <TestView path={path} />;
  if (file?.kind === 'kettle') return <ImportView path={path} />;
  if (isDatabase(path)) return <DatabaseView path={path} />;
  if (isData(path)) return <DataView path={path} isEmpty={!file?.size} />;
  if (isLanguage(syntax))
    return <Loaded path={path}>{(buffer) => <ScriptView path={path} buffer={buffer} language={syntax} />}</Loaded>;
  if (file?.kind === 'flow' || file?.kind === 'job')
    return <Loaded path={path}>{(buffer) => <FlowView path={path} buffer={buffer} />}</Loaded>;
  return <TextView path={path} />;
}

/** Keeps a view that fails from taking the page, and the unsaved changes, with it. */
class Guard extends Component<{ path: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};
  static getDerivedStateFromError = (error: unknown) => ({ failure: String(error) });
  override render() {
    if (!this.state.failure) return this.props.children;
    return (
      <div className="column">
        <p className="banner">This file couldn’t be drawn, so it is shown as text. {this.state.failure}</p>
        <TextView path={this.props.path} />
      </div>
    );
  }
}

function Welcome() {
  const files = useWorkspace((state) => state.files);
  const flows = files.filter(({ kind }) => kind === 'flow' || kind === 'job').slice(0, 8);
  const starts = [
    [Workflow, 'New flow', 'Read, change and write rows', newFlow],
    [ListChecks, 'New job', 'Run flows in order', newJob],
    [SquareFunction, 'New function file', 'Logic that scripts share', newFunctions],
    [Upload, 'Upload files', 'Data, scripts, jars or Kettle files', () => upload('')],
  ] as const;
  return (
    <div className="welcome">
      <h1>What will you build?</h1>
      <p>Everything here is a plain file in this folder, which the command line runs as it is.</p>
      <div className="kinds">
        {starts.map(([Icon, title, detail, run]) => (
          <button key={title} type="button" className="kind" data-family="Input" aria-label={title} onClick={() => attempt(run)}>
            <span className="glyph">
              <Icon size={16} aria-hidden />
            </span>
            <span className="words">
              <strong>{title}</strong>
              <small>{detail}</small>
            </span>
          </button>
        ))}
      </div>
      {flows.length > 0 && <h3>In this folder</h3>}
      {flows.map((file) => (
        <Button key={file.path} icon={iconOfFile(file)} tone="quiet" onClick={() => open(file.path)}>
          {file.path}
        </Button>
      ))}
    </div>
  );
}

function OpenFiles() {
  const { tabs, active, buffers, files } = useWorkspace();
  return (
    <div
      className="open-files"
      role="tablist"
      aria-label="Open files"
      onKeyDown={(event) => rove(event, '[role=tab]', 'row')?.click()}
    >
      {tabs.map((path) => {
        const Icon = iconOfFile(files.find((file) => file.path === path) ?? { path, kind: 'other' });
        return (
          <div key={path} role="presentation" onAuxClick={() => attempt(() => close(path))}>
            <button
              type="button"
              role="tab"
              title={path}
              aria-selected={path === active}
              tabIndex={path === active ? 0 : -1}
              onClick={() => open(path)}
            >
              <Icon size={14} aria-hidden /> {baseName(path)}
              {unsavedOf(buffers, path).length > 0 && <span className="dot filled" role="img" aria-label="unsaved" />}
            </button>
            <Button icon={X} label={`Close ${baseName(path)}`} tabIndex={path === active ? 0 : -1} onClick={() => close(path)} />
          </div>
        );
      })}
    </div>
  );
}

function useTheme() {
  const [theme, setTheme] = useState(
    localStorage.getItem('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'),
  );
  useEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  const other = theme === 'dark' ? 'light' : 'dark';
  const toggle = () => {
    localStorage.setItem('theme', other);
    setTheme(other);
  };
  return { other, toggle };
}

function nextPane(event: KeyboardEvent) {
  if (event.key !== 'F6') return;
  event.preventDefault();
  const panes = [...document.querySelectorAll('.pane')].filter((pane) => !pane.querySelector('.pane'));
  const at = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((at + (event.shiftKey ? -1 : 1)) % panes.length);
  for (const selector of [
    '.cm-content',
    '.react-flow__node.selected',
    '.react-flow__node',
    '[role=treeitem][tabindex="0"]',
    'input, button, select',
  ]) {
    const found = pane?.querySelector<HTMLElement>(selector);
    if (found) return found.focus();
  }
}

function usePageEvents() {
  useEffect(() => {
    const look = () => void (document.hidden || refresh());
    const warn = (event: Event) =>
      (unsavedOf(useWorkspace.getState().buffers).length > 0 || anyRunning()) && event.preventDefault();
    const timer = setInterval(look, lookEvery);
    const stop = new AbortController();
    window.addEventListener('focus', look, stop);
    window.addEventListener('beforeunload', warn, stop);
    window.addEventListener('keydown', nextPane, stop);
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  }, []);
}

export function App() {
  const { about, active, offline, buffers, history } = useWorkspace();
  const theme = useTheme();
  const [helping, setHelping] = useState(false);
  usePageEvents();
  useShortcut('s', ({ shiftKey }) => attempt(() => active && (shiftKey ? saveAs(active) : save(active))));
  useShortcut('z', ({ shiftKey }) => travel(shiftKey ? 'redo' : 'undo'));
  useShortcut('y', () => travel('redo'));
  useShortcut('p', () => document.getElementById('find-file')?.focus());
  useEffect(() => void (document.title = `${active ? baseName(active) : (about?.folder ?? '')} – rowsmith`), [active, about]);
  if (!about) return offline && <Empty icon={PlugZap} title={offline} />;

  const stacks = active ? history[active] : undefined;
  const more = [
    !!active && active in buffers && { label: 'Save as…', icon: Copy, run: () => saveAs(active) },
    { label: 'Save all', icon: Save, run: () => save() },
    { label: 'Keyboard shortcuts', icon: Keyboard, run: () => setHelping(true) },
  ];
  return (
    <div className="column app">
      <header className="masthead">
        <div className="brand">
          <img src="icon.svg" alt="" /> <strong>rowsmith</strong> <span className="hint clipped">{about.folder}</span>
        </div>
        <OpenFiles />
        <Button icon={Undo2} label="Undo" disabled={!stacks?.undo.length} onClick={() => travel('undo')} />
        <Button icon={Redo2} label="Redo" disabled={!stacks?.redo.length} onClick={() => travel('redo')} />
        <Button
          icon={Save}
          tone="quiet"
          title="Ctrl+S"
          disabled={!active || unsavedOf(buffers, active).length === 0}
          onClick={() => save(active)}
        >
          Save
        </Button>
        <Button icon={theme.other === 'dark' ? Moon : Sun} label={`Use the ${theme.other} theme`} onClick={theme.toggle} />
        <MenuButton icon={Ellipsis} label="Menu" items={more} />
      </header>
      {offline && <p className="banner">{offline} Your changes are still here.</p>}
      <div className="fill">
        <Split id="app" direction="horizontal" sizes={[15, 85]}>
          <Tree />
          <main className="column">
            {active ? (
              <Guard key={active} path={active}>
                <View path={active} />
              </Guard>
            ) : (
              <Welcome />
            )}
          </main>
        </Split>
      </div>
      {helping && (
        <Dialog title="Keyboard shortcuts" onClose={() => setHelping(false)}>
          <dl className="shortcuts">
            {shortcuts.map(([keys, does]) => (
              <div key={keys}>
                <dt>
                  <kbd>{keys}</kbd>
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
          <p className="hint">On a Mac, Cmd stands for Ctrl.</p>
        </Dialog>
      )}
      <Raised />
    </div>
  );
}
