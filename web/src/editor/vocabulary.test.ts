import { expect, test } from 'vitest';
import { declaredVariables } from './languages';
import { callAt, fieldCode, parametersOf } from './vocabulary';

test('a field’s name stays a name in each language', () => {
  expect(fieldCode('groovy', "O'Hara")).toBe("data['O\\'Hara']");
  expect(fieldCode('focus', 'Unit price')).toBe('"Unit price"');
  expect(fieldCode('sql', 'order')).toBe('"order"');
  expect(fieldCode('sql', 'a"b')).toBe('"a""b"');
});

test('a signature gives its parameters', () => {
  expect(parametersOf('substr(text, from[, length])').map((p) => p.optional)).toEqual([false, false, true]);
  expect(parametersOf('digest(byte[], Object...): byte[]').map((p) => p.name)).toEqual(['byte[]', 'Object...']);
  expect(parametersOf('now()')).toEqual([]);
});

test.each([
  ["a(1, b(2), 'x, (', ", 'a', 3],
  ['a(1, s.b([1, 2', 'b', 0],
  ['a(1, // (,\n', 'a', 1],
  ['a(1)', undefined, undefined],
  ['a(1, { x', undefined, undefined],
])('in %j the cursor is in %s, at argument %s', (text, name, argument) => {
  expect([callAt(text)?.name, callAt(text)?.argument]).toEqual([name, argument]);
});

test('Get variables finds those of the script, and not those of its functions', () => {
  const code = 'var a, b = 1; if (a) { var c; let d; } function f(e) { var g; } var h = function () {}; let i; // var j';
  expect(declaredVariables(code)).toEqual(['a', 'b', 'c', 'i']);
});
