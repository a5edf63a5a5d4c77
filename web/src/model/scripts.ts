// Where a step keeps its scripts.

import type { Document } from 'yaml';
import type { Json, Syntax } from '../api/types';
import type { Step } from './graph';
import { isLanguage } from './paths';
import { asList, asMap, asText, isRecord, type Path, setValue, valueAt } from './yaml';

/** A place for one script. */
export interface Slot {
  label: string;
  syntax: Syntax;
  /** What holds the script: the code itself, or a map with `file` or `key`. */
  at: Path;
  key: 'code' | 'query';
  /** It may be the code alone. */
  bare?: boolean;
  /** It is removed when it is empty. */
  optional?: boolean;
  placeholder: string;
}

export const slotId = (slot: Slot) => slot.at.slice(2).join('/');

export function slotsOf(step: Step): Slot[] {
  const at = [...step.path, step.kind];
  const spec = asMap(step.spec);
  const slot = (label: string, syntax: Syntax, path: Path, placeholder: string, more?: Partial<Slot>): Slot => {
    return { label, syntax, at: [...at, ...path], key: 'code', placeholder, ...more };
  };
  switch (step.kind) {
    case 'groovy':
      return [slot('Script', 'groovy', [], "Runs for each row, as in  data['Total'] = data['Price'] * data['Qty']")];
    case 'focus':
      return [slot('Fields', 'focus', [], 'A definition for each field, as in  TOTAL/P10.2 = PRICE * QTY;')];
    case 'javascript':
      return [
        slot('Start', 'javascript', ['start'], 'Runs once, before the first row', { optional: true }),
        slot('Main', 'javascript', [], 'Runs for each row, as in  var total = Price * Qty;'),
        slot('End', 'javascript', ['end'], 'Runs once, after the last row', { optional: true }),
        ...asList(spec.scripts).map((script, i) =>
          slot(asText(asMap(script).name), 'javascript', ['scripts', i], 'Runs when a script calls LoadScriptFromTab'),
        ),
      ];
    case 'phixscript': {
      const loose = { bare: true, optional: true };
      return [
        slot('Multiplier', 'phixscript', ['multiplier'], 'Gives an array, with an element for each output record', loose),
        ...Object.keys(asMap(spec.attributes)).map((name) =>
          slot(name, 'phixscript', ['attributes', name], 'Gives the attribute, as in  _outputMultiplier[1]', { bare: true }),
        ),
        slot('Filter', 'phixscript', ['filter'], 'True for the records to keep', loose),
      ];
    }
    case 'sql': {
      const example = step.path[0] === 'steps' ? 'SELECT * FROM input' : 'Statements to run in the database';
      return [slot('Query', 'sql', [], example, { key: 'query' })];
    }
  }
  const inLanguages = (label: string, holder: Json | undefined, path: Path) =>
    Object.keys(asMap(holder))
      .filter(isLanguage)
      .map((language) => slot(label, language, [...path, language], 'An expression', { bare: true }));
  if (!['compute', 'filter', 'route'].includes(step.kind)) return [];
  return [
    ...inLanguages('Expression', spec, []),
    ...Object.entries(asMap(spec.cases)).flatMap(([name, test]) => inLanguages(name, test, ['cases', name])),
  ];
}

export const fileOf = (data: Json, slot: Slot) => asText(asMap(valueAt(data, slot.at)).file);

export function codeOf(data: Json, slot: Slot): string {
  const value = valueAt(data, slot.at);
  return asText(isRecord(value) ? value[slot.key] : value);
}

export function setCode(doc: Document, slot: Slot, code: string) {
  const isMap = isRecord(valueAt(doc.toJS() as Json, slot.at));
  if (code === '' && slot.optional) return setValue(doc, slot.at, undefined);
  if (isMap) setValue(doc, [...slot.at, 'file'], undefined);
  setValue(doc, slot.bare && !isMap ? slot.at : [...slot.at, slot.key], code);
}

export function setFile(doc: Document, slot: Slot, file: string) {
  setValue(doc, [...slot.at, 'file'], file);
  setValue(doc, [...slot.at, slot.key], undefined);
}
