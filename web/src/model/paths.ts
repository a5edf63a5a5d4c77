import type { Language, Syntax } from '../api/types';

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const stemOf = (path: string) => baseName(path).replace(/\.[^.]*$/, '');
export const extensionOf = (path: string) => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(folder + '/');

export function join(folder: string, path: string): string {
  if (path.startsWith('/')) return path;
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** The path of a file that `owner` names. */
export const beside = (owner: string, path: string) => join(folderOf(owner), path);

/** How `owner` names a file. */
export function relativeTo(owner: string, path: string): string {
  const from = folderOf(owner).split('/').filter(Boolean);
  const to = path.split('/');
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => '..'), ...to].join('/');
}

export const extensions: Record<Language, string> = { groovy: 'groovy', javascript: 'js', focus: 'fex', phixscript: 'phix' };
export const languages = Object.keys(extensions) as Language[];
export const isLanguage = (name: string): name is Language => Object.hasOwn(extensions, name);

export function syntaxOf(path: string): Syntax {
  const extension = extensionOf(path);
  if (extension === 'yaml' || extension === 'yml') return 'yaml';
  return languages.find((language) => extensions[language] === extension) ?? (extension === 'sql' ? 'sql' : 'text');
}

export const isDatabase = (path: string) => /\.(db|sqlite3?)$/i.test(path);
export const isData = (path: string) =>
  /\.(csv|tsv|tab|json|jsonl|ndjson|xls[xm]?|ods|parquet|parq|pq|arrows?|feather|ipc)(\.(gz|zst))?$/i.test(path);
