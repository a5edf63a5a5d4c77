// What form a value takes, worked out from the published JSON Schema.

import type { About, Json, Schema } from '../api/types';
import type { Kinds } from './graph';
import { languages } from './paths';
import { asMap, isRecord } from './yaml';

export interface Property {
  key: string;
  help: string;
  required: boolean;
  shape: Shape;
}

export type Shape =
  | { is: 'text'; choices?: string[] }
  | { is: 'switch' }
  /** Code, `{code}` or `{file}`. */
  | { is: 'expression' }
  | { is: 'list'; item: Shape }
  | { is: 'map'; value: Shape }
  | { is: 'object'; properties: Property[] }
  | { is: 'either'; shapes: Shape[] }
  | { is: 'any' };

function shapeOf(schema: Schema, defs: Record<string, Schema>, within: string[] = []): Shape {
  const inner = (of: Schema) => shapeOf(of, defs, within);
  const name = schema.$ref?.replace('#/$defs/', '');
  if (name) return within.includes(name) ? { is: 'any' } : shapeOf(defs[name] ?? {}, defs, [...within, name]);
  if (schema.enum) return { is: 'text', choices: schema.enum.map(String) };
  if (schema.properties || schema.additionalProperties === false) {
    const properties = Object.entries(schema.properties ?? {}).map(([key, property]) => ({
      key,
      help: property.description ?? '',
      required: schema.required?.includes(key) ?? false,
      shape: inner(property),
    }));
    return { is: 'object', properties };
  }
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return eitherOf(choices.filter((choice) => choice.type !== 'null' && choice.pattern !== '\\$\\{').map(inner));
  if (schema.type === 'boolean') return { is: 'switch' };
  if (schema.type === 'array') return { is: 'list', item: inner(schema.items ?? {}) };
  if (schema.type === 'object') {
    return {
      is: 'map',
      value: typeof schema.additionalProperties === 'object' ? inner(schema.additionalProperties) : { is: 'any' },
    };
  }
  return schema.type ? { is: 'text' } : { is: 'any' };
}

function eitherOf(choices: Shape[]): Shape {
  const all = choices.flatMap((shape) => (shape.is === 'either' ? shape.shapes : [shape]));
  const texts = all.filter((shape) => shape.is === 'text');
  const text = texts.find((shape) => shape.choices) ?? texts[0];
  const others = all.filter((shape) => shape.is !== 'text' && (shape.is !== 'switch' || !text));
  if (text && others.some((shape) => keysOf(shape).join() === 'file,code')) return { is: 'expression' };
  const shapes = text ? [text, ...others] : others;
  return shapes.length > 1 ? { is: 'either', shapes } : (shapes[0] ?? { is: 'any' });
}

export const propertiesOf = (shape: Shape): Property[] =>
  shape.is === 'object' ? shape.properties : shape.is === 'either' ? shape.shapes.flatMap(propertiesOf) : [];

export const keysOf = (shape: Shape) => propertiesOf(shape).map(({ key }) => key);

/** Whether an object holds code in one of the languages, under that language's name. */
export const holdsCode = (shape: Shape) => languages.every((language) => keysOf(shape).includes(language));

/** The shape, of those allowed, in which to show a value. A list of known items is preferred, as it can grow. */
export function fitting(shape: Shape, value: Json | undefined): Shape {
  if (shape.is !== 'either') return shape;
  const first = (is: Shape['is']) => shape.shapes.find((one) => one.is === is);
  const list = shape.shapes.find((one) => one.is === 'list' && one.item.is !== 'any');
  const holdsKeys = (one: Shape) => one.is === 'object' && Object.keys(asMap(value)).every((key) => keysOf(one).includes(key));
  const forMap = () => shape.shapes.find(holdsKeys) ?? first('map') ?? first('object');
  return (isRecord(value) ? forMap() : Array.isArray(value) ? list : (list ?? first('text') ?? first('object'))) ?? { is: 'any' };
}

/** The words of a description such as "inner (the default), left or right", which lists what a key takes. */
export function choicesIn(help: string): string[] {
  const listed = /(?:^|: )((?:[a-z_\d]+, )*[a-z_\d]+,? or [a-z_\d]+)(?=[.,;]|$)/.exec(help.replace(/ \([^)]*\)/g, ''));
  return listed?.[1]?.split(/,? or |, /) ?? [];
}

/** The top-level keys of a flow or a job, the keys of one of its steps or tasks, and which of those are kinds. */
export function grammarOf(about: About, list: 'steps' | 'tasks') {
  const schema = about.schemas['flow.schema.json'] ?? {};
  const defs = schema.$defs ?? {};
  const step = defs[list === 'steps' ? 'Step' : 'Task'] ?? {};
  const kinds = (step.oneOf ?? []).flatMap((choice) => choice.required ?? []);
  return { top: propertiesOf(shapeOf(schema, defs)), step: propertiesOf(shapeOf(step, defs)), kinds };
}

export const kindsOf = (about: About): Kinds => ({
  steps: grammarOf(about, 'steps').kinds,
  tasks: grammarOf(about, 'tasks').kinds,
  sources: about.sources,
});
