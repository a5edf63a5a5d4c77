import { Graph, layout } from '@dagrejs/dagre';

export const nodeWidth = 176;
export const headHeight = 50;
export const outletHeight = 20;

/** Places boxes from left to right, so that links cross as little as they can. */
export function arrange(
  boxes: [name: string, height: number][],
  links: [string, string][],
): Map<string, { x: number; y: number }> {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', ranksep: 76, nodesep: 22 });
  // Dagre keeps nodes in plain objects, which some names would upset.
  const id = (name: string) => `step ${name}`;
  for (const [name, height] of boxes) graph.setNode(id(name), { width: nodeWidth, height });
  for (const [source, target] of links) graph.setEdge(id(source), id(target), {});
  layout(graph);
  return new Map(
    boxes.map(([name, height]) => {
      const { x, y } = graph.node(id(name)) as { x: number; y: number };
      return [name, { x: x - nodeWidth / 2, y: y - height / 2 }];
    }),
  );
}
