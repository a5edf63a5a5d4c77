// Checks the methods that can build something huge, or run for long, in one step that no watchdog could interrupt.
// It is given the checks, and a test of whether the scripts may use some names.
(function (checkText, checkItems, checkPattern, checkJSON, mentions) {
  'use strict';
  const { apply } = Reflect, large = 1e6;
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

  // The scripts are rewritten to pass the first argument of RegExp, ArrayBuffer and the typed arrays through this.
  return (first) => (pattern(first), typeof first == 'string' || items(typeof first == 'object' ? first : { length: first }), first);
})
