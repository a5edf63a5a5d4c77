// The parts of following Rhino that are shorter in JavaScript. Each function is run at most once for a runtime.
({
  // Returns what `for each` iterates over.
  forEach() {
    const { isArray } = Array, { iterator } = Symbol;
    return (source) => {
      if (source != null && !isArray(source) && typeof source[iterator] == 'function') return source;
      const values = [];
      for (const key in source) values.push(source[key]);
      return values;
    };
  },

  // Returns a Date that takes its time from the function given.
  date(millis) {
    const Original = globalThis.Date, { construct } = Reflect;
    function Date(...parts) {
      return new.target ? construct(Original, [millis(...parts)], new.target) : String(new Original(millis()));
    }
    Date.prototype = Original.prototype;
    return Date;
  },

  // Returns a parseInt that is Rhino's where no radix is given.
  parseInt(standard, rhinos) {
    return function parseInt(text, radix) {
      return radix ? standard(text, radix) : rhinos(text);
    };
  },

  // Makes sort ask whether the earlier element is the greater, so that a function which gives a > b sorts too.
  sort() {
    const { sort } = Array.prototype;
    Object.defineProperty(Array.prototype, 'sort', {
      value(compare) {
        return sort.call(this, typeof compare == 'function' ? (a, b) => (+compare(b, a) <= 0 ? 0 : -1) : compare);
      },
    });
  },

  // Makes a split at a pattern give an empty text for a group that took no part.
  split() {
    const split = RegExp.prototype[Symbol.split];
    Object.defineProperty(RegExp.prototype, Symbol.split, {
      value(text, limit) {
        const parts = split.call(this, text, limit);
        return parts.includes(undefined) ? parts.map((part) => part ?? '') : parts;
      },
    });
  },

  // Makes the functions that list or copy an object's keys take them in the order in which they were added.
  keepOrder(inOrder, note, anyMarked, mark, parseInOrder) {
    const { keys, values, entries, getOwnPropertyNames } = Object, { parse, stringify } = JSON;
    const replace = (owner, methods) => keys(methods).forEach((name) => Object.defineProperty(owner, name, { value: methods[name] }));
    replace(Object, {
      keys: (o) => keys(inOrder(o)),
      values: (o) => values(inOrder(o)),
      entries: (o) => entries(inOrder(o)),
      getOwnPropertyNames: (o) => getOwnPropertyNames(inOrder(o)).filter((name) => !name.startsWith(mark)),
      assign(to, ...sources) {
        to = Object(to ?? keys(to));
        for (const from of sources) for (const key of keys(inOrder(from ?? {}))) to[key] = note(to, key, from[key]);
        return to;
      },
    });
    replace(JSON, {
      parse: (text, reviver) => (reviver || !/"\d+"\s*:/.test(text) ? parse(text, reviver) : parseInOrder(text)),
      stringify(value, replacer, indent) {
        if (!anyMarked() || Array.isArray(replacer)) return stringify(value, replacer, indent);
        const views = new Map(); // an object has one view, so that a cycle is still found
        return stringify(value, function (key, part) {
          if (typeof replacer == 'function') part = replacer.call(this, key, part);
          if (typeof part == 'object' && !views.has(part)) views.set(part, inOrder(part));
          return views.get(part) ?? part;
        }, indent);
      },
    });
  },

  // Adds RegExp.$1 and its kin. Every method that matches goes through exec once that is replaced.
  rememberMatches() {
    const { exec } = RegExp.prototype;
    let last = exec.call(/(?:)/, '');
    Object.defineProperty(RegExp.prototype, 'exec', {
      value(text) {
        const match = exec.call(this, text);
        if (match) last = Object.assign([...match], { index: match.index, input: match.input });
        return match;
      },
    });
    // A global replace finds all its matches before it calls its function for the first.
    const replace = RegExp.prototype[Symbol.replace];
    Object.defineProperty(RegExp.prototype, Symbol.replace, {
      value(text, by) {
        return replace.call(this, text, typeof by != 'function' ? by : (...args) => {
          const at = args.findIndex((arg) => typeof arg == 'number');
          last = Object.assign(args.slice(0, at), { index: args[at], input: args[at + 1] });
          return by(...args);
        });
      },
    });
    const define = (get, ...names) => names.forEach((name) => Object.defineProperty(RegExp, name, { get, configurable: true }));
    for (let n = 1; n <= 9; n++) define(() => last[n] ?? '', '$' + n);
    define(() => last[0], 'lastMatch', '$&');
    define(() => last.input, 'input', '$_');
    define(() => last.input.slice(0, last.index), 'leftContext', '$`');
    define(() => last.input.slice(last.index + last[0].length), 'rightContext', "$'");
    define(() => (last.length > 1 && last[last.length - 1]) || '', 'lastParen', '$+');
  },
})
