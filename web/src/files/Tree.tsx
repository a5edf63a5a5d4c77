import {
  ChevronDown,
  ChevronRight,
  Database,
  File,
  FileCode,
  FlaskConical,
  Import,
  ListChecks,
  type LucideIcon,
} from 'lucide-react';
import { Package, Pencil, Plus, Table2, Trash2, Workflow } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type MouseEvent, useState } from 'react';
import type { FileEntry } from '../api/types';
import { draggedFile } from '../flow/Canvas';
import { baseName, folderOf, isData, isDatabase } from '../model/paths';
import { attempt } from '../state/dialogs';
import { open, useWorkspace } from '../state/workspace';
import { Input, rove } from '../ui/controls';
import { Menu, MenuButton, type Opened } from '../ui/Menu';
import { copyIn, discard, newItems, rename } from './actions';

export function iconOfFile({ kind, path }: Pick<FileEntry, 'kind' | 'path'>): LucideIcon {
  const icons = { flow: Workflow, job: ListChecks, test: FlaskConical, script: FileCode, kettle: Import, folder: ChevronRight };
  if (kind !== 'other') return icons[kind];
  return isData(path) ? Table2 : isDatabase(path) ? Database : path.endsWith('.jar') ? Package : File;
}

const mostShown = 1000;

export function Tree() {
  const { files, cut, active } = useWorkspace();
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const [query, setQuery] = useState('');
  const [menu, setMenu] = useState<Opened>();

  const isOpen = (folder: string): boolean =>
    Object.hasOwn(opened, folder) ? !!opened[folder] : !!active?.startsWith(folder + '/');
  const isVisible = (path: string): boolean => folderOf(path) === '' || (isOpen(folderOf(path)) && isVisible(folderOf(path)));
  const wanted = query.trim().toLowerCase();
  const found = files.filter(({ path, kind }) =>
    wanted ? kind !== 'folder' && path.toLowerCase().includes(wanted) : isVisible(path),
  );
  const shown = found.slice(0, mostShown);
  const stop = shown.find(({ path }) => path === active) ?? shown[0];

  const toggle = (path: string, to = !isOpen(path)) => setOpened({ ...opened, [path]: to });
  const homeOf = (file?: FileEntry) => (file?.kind === 'folder' ? file.path : folderOf(file?.path ?? ''));
  const openMenu = (event: MouseEvent, file?: FileEntry) => {
    event.preventDefault();
    event.stopPropagation();
    const own = file && [
      { label: 'Rename', icon: Pencil, run: () => rename(file.path) },
      { label: 'Delete', icon: Trash2, run: () => discard(file.path) },
    ];
    setMenu({ x: event.clientX, y: event.clientY, items: [...(own ?? []), ...newItems(homeOf(file))] });
  };
  const drop = (event: DragEvent, file?: FileEntry) => {
    event.preventDefault();
    event.stopPropagation();
    const dropped = [...event.dataTransfer.files];
    attempt(() => copyIn(homeOf(file), dropped));
  };
  const onKeyDown = ({ key }: KeyboardEvent, { path, kind }: FileEntry) => {
    if (key === 'F2') attempt(() => rename(path));
    if (key === 'Delete') attempt(() => discard(path));
    if (kind === 'folder' && (key === 'ArrowRight' || key === 'ArrowLeft')) toggle(path, key === 'ArrowRight');
  };

  return (
    <nav className="column tree" aria-label="Files" onKeyDown={(event) => rove(event, 'input, [role=treeitem]', 'column')}>
      <div className="bar">
        <Input
          id="find-file"
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          value={query}
          onChange={setQuery}
          onKeyDown={({ key }) => key === 'Enter' && wanted && shown[0] && open(shown[0].path)}
        />
        <MenuButton icon={Plus} label="New" items={newItems('')} />
      </div>
      <div
        className="scroll"
        role="tree"
        aria-label="Files"
        onContextMenu={openMenu}
        onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={drop}
      >
        {shown.map((file) => {
          const { path, kind } = file;
          const depth = wanted ? 0 : path.split('/').length - 1;
          const Icon = kind === 'folder' && isOpen(path) ? ChevronDown : iconOfFile(file);
          return (
            <button
              key={path}
              type="button"
              role="treeitem"
              title={path}
              data-kind={kind}
              aria-level={depth + 1}
              aria-selected={path === active}
              aria-expanded={kind === 'folder' ? isOpen(path) : undefined}
              tabIndex={file === stop ? 0 : -1}
              style={{ paddingLeft: 8 + depth * 14 }}
              draggable={kind !== 'folder'}
              onDragStart={(event) => event.dataTransfer.setData(draggedFile, path)}
              onDrop={(event) => drop(event, file)}
              onClick={() => (kind === 'folder' ? toggle(path) : open(path))}
              onContextMenu={(event) => openMenu(event, file)}
              onKeyDown={(event) => onKeyDown(event, file)}
            >
              <Icon size={15} aria-hidden />
              <span>{wanted ? path : baseName(path)}</span>
            </button>
          );
        })}
        {shown.length === 0 && (
          <p className="aside">{wanted ? 'No file matches.' : 'This folder is empty. Drop files here to add them.'}</p>
        )}
        {(cut || found.length > shown.length) && <p className="aside">There are more files than can be listed.</p>}
      </div>
      {menu && <Menu {...menu} onClose={() => setMenu(undefined)} />}
    </nav>
  );
}
