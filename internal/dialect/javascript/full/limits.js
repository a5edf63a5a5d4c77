// Checks the methods that can build something huge, or run for long, in one step that no watchdog could interrupt.
// It is given the checks, a test of whether the scripts may use some names, and Math.pow.
(function (checkText, checkItems, checkPattern, checkBits, checkJSON, checkCode, mentions, power) {
  'use strict';
  const { apply, construct } = Reflect, large = 1e6;
  const guard = (owner, names, check) => names.split(' ').filter(mentions).forEach((name) => {
    const original = owner[name];
    Object.defineProperty(owner, name, {
      value(...args) {
        check(this, args[0], args[1], args[2]);
        return apply(original, this, args);
      },
    });
  });
  const text = (size) => size > large && checkText(size);
  const items = (list) => list?.length > large && checkItems(list.length);
  const pattern = (source) => typeof source == 'string' && source.length > 1e4 && checkPattern(source.length);

  guard(String.prototype, 'repeat', (s, count) => text(String(s).length * count));
  guard(String.prototype, 'padStart padEnd', (_, size) => text(size));
  guard(Array.prototype, 'join', (list, between) => items(list) || text(list.length * (between?.length ?? 1)));
  guard(Array.prototype, 'fill', items);
  guard(Array, 'from', (_, list) => items(list));
  guard(Function.prototype, 'apply', (_, self, list) => items(list));
  if (mentions('Reflect')) guard(Reflect, 'apply construct', (_, f, second, third) => items(second) || items(third));
  if (mentions('Array\\s*\\(|\\.length\\s*=[^=]')) guard(Array.prototype, 'indexOf lastIndexOf includes reverse sort concat slice', items);
  if (mentions('JSON')) guard(JSON, 'parse', (_, source) => source?.length > 1e4 && checkJSON(source));

  // These are common, so they cost little on a short text.
  const { split } = String.prototype;
  const pieces = (s, at) => apply(split, s, [at, 1e7 + 1]).length;
  const guardLong = (name, check, original = String.prototype[name]) => mentions(name) && Object.defineProperty(String.prototype, name, {
    value(a, b) {
      if (this?.length > 1e3) check(this, a, b);
      return original.call(this, a, b);
    },
  });
  guardLong('split', (s, at, most) => s.length > 1e7 && !(most <= 1e7) && checkItems(pieces(s, at)));
  guardLong('replaceAll', (s, old, by) => s.length * by?.length > 1e9 && checkText((pieces(s, old) - 1) * by.length));
  guardLong('replace', (s, old, by) => s.length * by?.length > 1e9 && old?.global && checkText((pieces(s, old) - 1) * by.length));
  guard(String.prototype, 'match matchAll search', (_, source) => pattern(source));

  // These take the place of a function under every name that it has.
  const replace = (original, check) => {
    function guarded(...args) {
      return new.target ? construct(original, check(args), new.target) : apply(original, this, check(args));
    }
    Object.defineProperties(guarded, Object.getOwnPropertyDescriptors(original));
    if (globalThis[original.name] === original) Object.defineProperty(globalThis, original.name, { value: guarded });
    if (original.prototype) Object.defineProperty(original.prototype, 'constructor', { value: guarded });
    return guarded;
  };
  const guardedEval = replace(globalThis.eval, (args) => [checkCode(args[0])]);
  for (const [keyword, sample] of [['function', () => {}], ['function*', function* () {}], ['async function', async () => {}]]) {
    replace(sample.constructor, (args) => {
      const parts = args.map((part) => `${part}`);
      checkCode(`(${keyword} anonymous(${parts.slice(0, -1)}\n) {\n${parts.slice(-1)}\n})`);
      return parts;
    });
  }
  if (mentions('BigInt')) {
    guard(BigInt, 'asIntN asUintN', (_, size) => checkBits(size));
    replace(BigInt, (args) => (typeof args[0] == 'string' && checkBits(3 * args[0].length), args));
  }

  const bits = (n) => 4 * n.toString(16).length;
  const operators = {
    '*': [(a, b) => a * b, (a, b) => bits(a) + bits(b)],
    '<<': [(a, b) => a << b, (a, b) => bits(a) + Number(b)],
    '>>': [(a, b) => a >> b, (a, b) => bits(a) - Number(b)],
    '**': [(a, b) => (typeof a == 'number' && typeof b == 'number' ? power(a, b) : a ** b), (a, b) => (a < -1 || a > 1 ? bits(a) / 2 * Number(b) : 0)],
  };

  // The scripts are rewritten to call these.
  return {
    eval: guardedEval,
    // It is given the first argument of RegExp, ArrayBuffer and the typed arrays.
    first: (first) => (pattern(first), typeof first == 'string' || items(typeof first == 'object' ? first : { length: first }), first),
    operate(operator, left, right) {
      const a = - -left, b = - -right, known = operators[operator]; // the signs make each a number or a BigInt
      if (typeof a == 'bigint' && typeof b == 'bigint') checkBits(Math.min(known[1](a, b), 1e15));
      return known[0](a, b);
    },
  };
})
