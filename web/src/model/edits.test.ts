import { expect, test } from 'vitest';
import { Editor } from './edits';
import { type Graph, type Link, readGraph, spell, type Step } from './graph';
import { withSoundSteps } from './problems';
import { edit } from './yaml';

const kinds = { sources: ['read'], steps: ['read', 'groovy', 'drop', 'join', 'route', 'sort', 'write'], tasks: ['flow', 'log'] };
const flow = (...steps: string[]) => `version: 1\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;
const linksOf = (text: string) => readGraph(text, kinds).links.map((link) => `${spell(link)} ${link.role} ${link.target}`);
const from = (source: string, target: string, outlet = ''): Link => ({ source, outlet, target, role: 'from' });

function after(text: string, change: (editor: Editor, step: (name: string) => Step, graph: Graph) => void) {
  const graph = readGraph(text, kinds);
  return edit(text, (doc) => change(new Editor(doc, kinds), (name) => graph.steps.find((s) => s.name === name) as Step, graph));
}

const chain = flow('read: {path: a.csv}', 'groovy: {file: lib/tidy.groovy}', 'write: {path: b.csv}', 'write: {path: c.csv}');

test('steps get the names and inputs that rowsmith gives them', () => {
  expect(linksOf(chain)).toEqual(['read from tidy', 'tidy from write', 'write from write-2']);
});

test('a new step goes into the chain, and needs no from', () => {
  expect(after(chain, (editor) => editor.add('drop', ['A'], 'drop', { source: 'read', outlet: '' }))).toBe(
    chain.replace('  - groovy', '  - name: drop\n    drop:\n      - A\n  - groovy'),
  );
});

test('a new branch or source changes no other link', () => {
  const branched = after(chain, (editor) => editor.add('write', {}, 'copy', { source: 'read', outlet: '' }, false));
  expect(linksOf(branched)).toEqual([...linksOf(chain), 'read from copy']);
  expect(linksOf(after(chain, (editor) => editor.add('read', {}, 'read', { source: 'tidy', outlet: '' })))).toEqual(
    linksOf(chain),
  );
});

test('removing a step closes the gap, and renames no other', () => {
  expect(linksOf(after(chain, (editor, step) => editor.remove(step('write'))))).toEqual(['read from tidy', 'tidy from write-2']);
});

test('a step that loses its input doesn’t take the rows of the one above', () => {
  const text = flow('{name: a, read: {}}', '{name: b, read: {}}', 'write: {}');
  expect(linksOf(after(text, (editor, step) => editor.remove(step('b'))))).toEqual([]);
  expect(after(text, (editor) => editor.disconnect(from('b', 'write')))).toContain('from: []');
});

test('a link to a step above moves the steps, and a circle is refused', () => {
  const text = after(chain + '  - {name: late, read: {}} # mine\n', (editor) => editor.connect(from('late', 'tidy')));
  expect(readGraph(text, kinds).steps.map(({ name }) => name)).toEqual(['read', 'late', 'tidy', 'write', 'write-2']);
  expect(linksOf(text)).toEqual(['read from tidy', 'late from tidy', 'tidy from write', 'write from write-2']);
  expect(text).toContain('# mine');
  expect(() => after(chain, (editor) => editor.connect(from('write', 'tidy')))).toThrow('circle');
});

test('a rename reaches outlets and pipes', () => {
  const text = flow(
    '{name: a.b, read: {}, errors: {}}',
    '{name: c, read: {}}',
    'join: {with: a.b}',
    '{from: a.b.errors, write: {}}',
  );
  expect(linksOf(after(text, (editor, step) => editor.rename(step('a.b'), 'z')))).toEqual([
    'c from join',
    'z pipe join',
    'z.errors from write',
  ]);
  expect(() => after(text, (editor, step) => editor.rename(step('c'), 'join'))).toThrow('already');
});

test('a route goes into the chain by its first outlet, whose links follow its name', () => {
  const routed = after(chain, (editor) => editor.add('route', { cases: { a: {} } }, 'route', { source: 'read', outlet: '' }));
  const renamed = edit(routed.replace('a: {}', 'b: {}'), (doc) => new Editor(doc, kinds).followOutlets(readGraph(routed, kinds)));
  expect(linksOf(renamed)).toContain('route.b from tidy');
});

test('a job’s tasks inherit the conditions of one that is removed', () => {
  const job =
    'tasks:\n  - flow: a.yaml\n  - {flow: b.yaml, after: a}\n  - {name: c, log: x, after: b}\n  - {name: d, log: y, on_failure: [a, b]}\n';
  expect(linksOf(after(job, (editor, step) => editor.remove(step('b'))))).toEqual(['a after c', 'a on_failure d']);
});

test('a step that has the flow refused is left out, so that the rest can be previewed', async () => {
  const text = flow('read: {}', 'sort: {oops: 1}', 'write: {}', '{from: read, write: {}}');
  const ask = async (sent: string) =>
    sent.includes('oops') ? { unparsed: true, problems: [{ message: 'no', file: 'f', from: sent.indexOf('oops') }] } : { sent };
  const subject = { path: 'f', text, kinds, graph: readGraph(text, kinds) };
  const other = await withSoundSteps(subject, ask, 'write-2');
  expect([linksOf(other.sent ?? ''), other.problems]).toEqual([['read from write-2'], []]);
  expect((await withSoundSteps(subject, ask, 'write')).problems).toMatchObject([{ step: 'sort', key: ['sort', 'oops'] }]);
});
