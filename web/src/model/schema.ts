// What form a value takes, worked out from the published JSON Schema.

import type { About, Json, Schema } from '../api/types';
import { languages } from './paths';
import { isRecord } from './yaml';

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

const deepest = 8;

export function shapeOf(schema: Schema, defs: Record<string, Schema>, depth = 0): Shape {
  if (depth > deepest) return { is: 'any' };
  const inner = (of: Schema) => shapeOf(of, defs, depth + 1);
  if (schema.$ref) return inner(defs[schema.$ref.replace('#/$defs/', '')] ?? {});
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

/** The shape, of those allowed, in which to show a value. A list is preferred, as it can grow. */
export function fitting(shape: Shape, value: Json | undefined): Shape {
  if (shape.is !== 'either') return shape;
  const first = (...kinds: Shape['is'][]) => shape.shapes.find(({ is }) => kinds.includes(is));
  const found = isRecord(value)
    ? first('object', 'map')
    : Array.isArray(value)
      ? first('list')
      : (first('list') ?? first('text'));
  return found ?? shape.shapes[0] ?? { is: 'any' };
}

/** The top-level keys of a flow or a job, and the keys of one of its steps or tasks. */
export function grammarOf(about: About, list: 'steps' | 'tasks'): { top: Property[]; step: Property[] } {
  for (const schema of Object.values(about.schemas)) {
    const defs = schema.$defs ?? {};
    const root = [schema, ...Object.values(defs)].find((candidate) => candidate.properties?.[list]);
    if (!root) continue;
    const top = propertiesOf(shapeOf(root, defs));
    return { top, step: propertiesOf(shapeOf(root.properties?.[list]?.items ?? {}, defs)) };
  }
  return { top: [], step: [] };
}
