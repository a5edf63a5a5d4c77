import type { Graph } from './graph';
import { asMap, asText } from './yaml';

/** The addresses of the database servers that a flow's steps name, with its parameters filled in. */
export function serversOf({ steps, data, list }: Graph, params: Record<string, string>): string[] {
  const values = { ...asMap(data.params), ...params };
  const fill = (text: string, depth: number): string =>
    text.replace(/\$\{([^}]*)\}/g, (whole, name: string) =>
      depth > 0 && Object.hasOwn(values, name) ? fill(asText(values[name]), depth - 1) : whole,
    );
  const addresses = list === 'steps' ? steps.map(({ spec }) => fill(asText(asMap(spec).database), 3)) : [];
  return addresses.filter((address) => /:\/\/|^\$\{/.test(address) && !address.startsWith('sqlite:'));
}
