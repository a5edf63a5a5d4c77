import { expect, test } from 'vitest';
import { edit, moveItem, parse, pathAt, printAt, renameKey, setValue, valueAt } from './yaml';

const written = `# Nightly load
version: 1
params: {code: 007, rate: 1.10,   day: }   # as spelled

steps:
  # the source
  - read:   { path: "in.csv", types: {A: string} }    # beside it
  - name: shout
    groovy:
      code: |
        data['A'] = 1   // first
    future_key: [1,2,
                 3]


    last: 1
  - write: {path: out.csv}
`;

test('a change leaves every other line as it was written', () => {
  const changed = edit(written, (doc) => setValue(doc, ['steps', 2, 'write', 'path'], 'new.csv'));
  expect(changed.split('\n').slice(0, -2)).toEqual(written.split('\n').slice(0, -2));
  expect(changed).toMatch(/- write: \{ ?path: new.csv ?\}\n$/);
});

test('a changed line keeps its comment, its quotes and its neighbours’ spelling', () => {
  const changed = edit(written, (doc) => {
    setValue(doc, ['steps', 0, 'read', 'path'], 'other.csv');
    setValue(doc, ['params', 'more'], 'x');
  });
  expect(changed).toMatch(/path: "other.csv".*# beside it/);
  expect(changed).toMatch(/code: 007, rate: 1.10, day: ?, more: x ?\} # as spelled/);
});

test.each([
  '',
  ' ',
  'null',
  '007',
  'a: b',
  '# c',
  '${x}',
  'a\nb',
  'a\n\n\n',
  '\n',
  '  a\nb',
  'a\n  \n\tb ',
  '[1]',
  '"',
  "it's",
  'a\\b',
])('the text %j comes back as it was set', (text) => {
  for (const path of [
    ['steps', 1, 'groovy', 'code'],
    ['steps', 2, 'write', 'path'],
    ['steps', 2, 'write', 'new', 0],
  ]) {
    expect(valueAt(parse(edit(written, (doc) => setValue(doc, path, text))).toJS(), path)).toBe(text);
  }
});

test('a change through an alias or a merge leaves the original alone', () => {
  const changed = edit('a: &shared {path: x, types: {A: date}}\nb: *shared\nc: {<<: *shared}\n', (doc) => {
    setValue(doc, ['b', 'path'], 'y');
    setValue(doc, ['c', 'types', 'B'], 'time');
  });
  expect(parse(changed).toJS()).toEqual({
    a: { path: 'x', types: { A: 'date' } },
    b: { path: 'y', types: { A: 'date' } },
    c: { path: 'x', types: { A: 'date', B: 'time' } },
  });
});

test('entries keep their order when they are renamed, and can be moved', () => {
  const changed = edit('a:\n  2024: x # one\n  1: y\n  b: z\n', (doc) => {
    renameKey(doc, ['a', '1'], 'c');
    moveItem(doc, ['a'], 2, 0);
  });
  expect(changed).toBe('a:\n  b: z\n  2024: x # one\n  c: y\n');
});

test('a script is written as a block, and a tab in quotes', () => {
  const set = (text: string) => edit('a: {b: x}\n', (doc) => setValue(doc, ['a', 'b'], text));
  expect([set('\nf()\n'), set('x\ty')]).toEqual(['a:\n  b: |\n    \n    f()\n', 'a: {b: "x\\ty"}\n']);
});

test('lists that aren’t indented stay so', () => {
  expect(edit('steps:\n- a: 1\n', (doc) => setValue(doc, ['steps', 0, 'b'], '2'))).toBe('steps:\n- a: 1\n  b: 2\n');
});

test('an offset leads to its key, and a part prints with its quotes', () => {
  expect(pathAt(parse(written), written.indexOf('string'))).toEqual(['steps', 0, 'read', 'types', 'A']);
  expect(printAt(parse('a: [007, "007"]'), ['a'])).toBe('[007, "007"]\n');
});
