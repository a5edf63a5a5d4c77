// What can be done to the files of the folder.

import { FileCode, FilePlus, FolderPlus, ListChecks, SquareFunction, Upload, Workflow } from 'lucide-react';
import { makeFolder } from '../api/client';
import { baseName, extensionOf, join } from '../model/paths';
import { askText, attempt, choose, notify } from '../state/dialogs';
import { createFile, move, open, refresh, remove, revert, useWorkspace } from '../state/workspace';
import { count } from '../ui/controls';
import type { MenuItem } from '../ui/Menu';

async function create(title: string, folder: string, name: string, text = '') {
  const typed = await askText(title, 'File name', join(folder, name), 'Create');
  if (!typed) return;
  const path = join('', extensionOf(typed) ? typed : `${typed}.${extensionOf(name)}`);
  if (await createFile(path, text)) open(path);
}

export const newFlow = (folder = '') => create('New flow', folder, 'flow.yaml', 'version: 1\nsteps: []\n');
export const newJob = (folder = '') => create('New job', folder, 'job.yaml', 'version: 1\ntasks: []\n');
export const newFunctions = (folder = '') => create('New function file', folder, 'functions.fex');

async function newFolder(folder: string) {
  const path = await askText('New folder', 'Folder name', join(folder, 'folder'), 'Create');
  if (path) await makeFolder(join('', path));
  await refresh();
}

export async function copyIn(folder: string, files: File[]) {
  let copied = 0;
  for (const file of files) if (await createFile(join(folder, file.name), file)) copied++;
  if (copied > 0) notify(`Added ${count(copied, 'file')}.`);
}

export function upload(folder: string, accept = '') {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.addEventListener('change', () => attempt(() => copyIn(folder, [...(input.files ?? [])])));
  input.click();
}

export const newItems = (folder: string): MenuItem[] => [
  { label: 'New flow', icon: Workflow, run: () => newFlow(folder) },
  { label: 'New job', icon: ListChecks, run: () => newJob(folder) },
  { label: 'New function file', icon: SquareFunction, run: () => newFunctions(folder) },
  { label: 'New script', icon: FileCode, run: () => create('New script', folder, 'script.groovy') },
  { label: 'New data file', icon: FilePlus, run: () => create('New data file', folder, 'data.csv') },
  { label: 'New folder', icon: FolderPlus, run: () => newFolder(folder) },
  { label: 'Upload files', icon: Upload, run: () => upload(folder) },
];

export async function rename(path: string) {
  const to = await askText(`Rename ${baseName(path)}`, 'New path', path, 'Rename');
  if (to && join('', to) !== path) await move(path, join('', to));
}

export async function discard(path: string) {
  if (await choose(`Delete ${baseName(path)}?`, 'This can’t be undone.', 'Delete')) await remove(path);
}

export async function saveAs(path: string) {
  const typed = await askText('Save as', 'File name', path, 'Save');
  const buffer = useWorkspace.getState().buffers[path];
  const to = join('', typed ?? path);
  if (to === path || !buffer || !(await createFile(to, buffer.text))) return;
  revert(path);
  open(to);
}
