import type * as api from './types';

/** A request that the server turned down. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const isConflict = (error: unknown) => error instanceof Refusal && error.status === 409;
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

// Addresses are relative, so that they stay under the token in the page's own.
async function send(route: string, query: Record<string, string>, init: RequestInit = {}): Promise<Response> {
  let response;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(query)}`, init);
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw new Refusal('The server isn’t answering. Is rowsmith serve still running?', 0);
  }
  if (!response.ok) throw new Refusal((await response.text()).trim(), response.status);
  return response;
}

const json = async <T>(response: Promise<Response>) => (await (await response).json()) as T;
const post = { method: 'POST' };

export const about = () => json<api.About>(send('about', {}));
export const listFiles = () => json<api.Listing>(send('files', {}));
export const readFile = (path: string) => json<api.FileText>(send('file', { path }));
export const makeFolder = (path: string) => send('folder', { path }, post);
export const moveFile = (path: string, to: string) => send('move', { path, to }, post);
export const removeFile = (path: string) => send('file', { path }, { method: 'DELETE' });
export const writeSdk = (path: string) => send('sdk', { path }, post);
export const cancelRun = (id: string) => send('cancel', { id }, post);

/** `version` is that of the file to replace: '' if there must be none, or '*' for any. */
export const writeFile = (path: string, body: string | Blob, version: string) =>
  json<{ version: string }>(send('file', { path, version }, { method: 'PUT', body }));

interface Tasks {
  check: api.Findings;
  preview: api.Sample;
  reference: api.Entries;
  functions: api.Entries;
  script: api.Entries;
  eval: api.Evaluation;
  plugins: api.Plugins;
  test: api.TestResults;
  import: api.Imported;
}

/** Has the server do a task. A failure to reach it is a problem like any other. */
export async function ask<T extends keyof Tasks>(task: T, request: api.Request, signal?: AbortSignal): Promise<Tasks[T]> {
  try {
    return await json<Tasks[T]>(send(`task/${task}`, {}, { ...post, body: JSON.stringify(request), signal }));
  } catch (error) {
    return { problems: [{ message: messageOf(error) }] };
  }
}

export async function run(id: string, request: api.Request, onEvent: (event: api.RunEvent) => void): Promise<void> {
  const { body } = await send('task/run', { id }, { ...post, body: JSON.stringify(request) });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) onEvent(JSON.parse(line) as api.RunEvent);
  }
}
