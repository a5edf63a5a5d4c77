// What the server sends. The Go side of each type is in internal/designer.

export type Json = string | number | boolean | null | Json[] | JsonMap;
export type JsonMap = { [key: string]: Json | undefined };

export type Language = 'groovy' | 'javascript' | 'focus' | 'phixscript';
export type Syntax = Language | 'sql' | 'yaml' | 'text';

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  description?: string;
  enum?: Json[];
  pattern?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

export interface About {
  folder: string;
  schemas: Record<string, Schema>;
  /** The kinds of step that take no rows, and those whose rows need go no further. */
  sources: string[];
  targets: string[];
  types: string[];
}

export type FileKind = 'folder' | 'flow' | 'job' | 'test' | 'script' | 'kettle' | 'other';

export interface FileEntry {
  path: string;
  kind: FileKind;
  size: number;
  /** Changes when the file does. */
  stamp: string;
}

export interface Listing {
  files: FileEntry[];
  cut: boolean;
}

export interface FileText {
  text: string;
  version: string;
  /** Why it can't be edited. */
  locked?: string;
}

export interface Problem {
  step?: string;
  message: string;
  hints?: string[];
  /** It only says that the flow needs more steps. */
  unfinished?: boolean;
  file?: string;
  line?: number;
  /** The script, if it is written inside the flow. `from` and `to` count within it, or else within the file. */
  code?: string;
  from?: number;
  to?: number;
}

export interface Field {
  name: string;
  type: string;
}

export type Cell = string | null;

export interface Table {
  fields: Field[];
  rows: Cell[][];
}

/** The part that all answers share. `unparsed` says that the flow was refused whole, for the one problem. */
export interface Answer {
  problems?: Problem[];
  unparsed?: boolean;
}

export interface StepFindings {
  name: string;
  fields?: Field[];
  outlets?: string[];
  pipes?: string[];
  notes?: string[];
}

export interface Findings extends Answer {
  steps?: StepFindings[];
}

export interface LogLine {
  step: string;
  text: string;
}

export interface Reject {
  step: string;
  line: number;
  message: string;
  row: Table;
}

export interface Sample extends Answer {
  output?: Table;
  input?: Table;
  /** For each row of the output, its row of the input, or -1. */
  from?: number[];
  /** For each row of the output, a letter for each cell: `.` same, `c` changed, `a` added. */
  changes?: string[];
  rejects?: Reject[];
  logs?: LogLine[];
  notes?: string[];
  more?: boolean;
}

export interface Entry {
  name: string;
  class: string;
  category?: string;
  kind: 'function' | 'method' | 'static method' | 'constructor' | 'constant';
  signatures: string[];
  doc: string;
  examples?: { code: string; result: string }[];
}

export interface Entries extends Answer {
  entries?: Entry[];
}

export interface Evaluation extends Answer {
  value?: string;
  logs?: LogLine[];
}

export interface Plugins extends Answer {
  plugins?: { name: string; path: string }[];
}

export interface Counts {
  name: string;
  in: number;
  out: number;
  skipped: number;
  rejected: number;
  /** The rows that have left by each outlet. */
  outlets?: Record<string, number>;
}

export type TaskState = 'running' | 'succeeded' | 'failed' | 'skipped';

/** One line of a run's answer. The last has `ended`. */
export interface RunEvent extends Answer {
  done?: number;
  total?: number;
  counts?: Counts[];
  logs?: LogLine[];
  rejects?: Reject[];
  tasks?: { name: string; state: TaskState }[];
  ended?: boolean;
  seconds?: number;
}

export interface TestResults extends Answer {
  cases?: { name: string; passed: boolean; report: string }[];
}

export interface Imported extends Answer {
  written?: string[];
  notes?: string[];
}

/** What the server's tasks take. Each uses a few of these. */
export interface Request {
  path?: string;
  text?: string;
  /** Unsaved files, by their paths in the folder. */
  files?: Record<string, string>;
  params?: Record<string, string>;
  step?: string;
  rows?: number;
  given?: Table;
  language?: Language;
  functions?: string[];
  to?: string;
}
