// The canvas's changes to a flow or a job. Each takes a document, and keeps every other step's name and inputs.

import { type Document, isSeq, type YAMLSeq } from 'yaml';
import type { Json } from '../api/types';
import {
  conditions,
  downstream,
  freeName,
  type Graph,
  graphOf,
  type Kinds,
  type Link,
  resolve,
  routesOf,
  spell,
  type Step,
} from './graph';
import { asList, asMap, asText, setKeyAt, setValue } from './yaml';

/** A step while it is being moved and rewired. */
interface Draft {
  node: unknown;
  name: string;
  from: string[];
  /** The steps that must be above it, besides those in `from`. */
  needs: string[];
}

const oneOrMany = (names: string[]): Json => (names.length === 1 ? (names[0] ?? '') : names);

export class Editor {
  private readonly graph: Graph;
  private readonly items: YAMLSeq;
  private drafts: Draft[];

  constructor(
    private readonly doc: Document,
    private readonly kinds: Kinds,
  ) {
    this.graph = graphOf(doc, kinds);
    const { list, steps, links } = this.graph;
    if (!isSeq(doc.get(list))) setValue(doc, [list], []);
    this.items = doc.get(list) as YAMLSeq;
    this.drafts = steps.map((step, i) => ({
      node: this.items.items[i],
      name: step.name,
      from: [...step.from],
      needs: [
        ...links.filter((link) => link.target === step.name && link.role === 'pipe').map((link) => link.source),
        ...steps
          .slice(0, i)
          .filter(({ name }) => mentions(step, name))
          .map(({ name }) => name),
      ],
    }));
  }

  /** Adds a step after another, or after one of its outlets, and returns its name. `splice` puts it into the chain. */
  add(kind: string, spec: Json, stem: string, after?: { source: string; outlet: string }, splice = true): string {
    const name = freeName(stem, new Set(this.drafts.map((draft) => draft.name)));
    const isJob = this.graph.list === 'tasks';
    const keys = { name, [kind]: spec, ...(isJob && after ? { after: after.source } : {}) };
    const follows = after && !isJob && !this.kinds.sources.includes(kind) ? spell(after) : undefined;
    const onward = spell({ source: name, outlet: routesOf({ kind, spec })[0] ?? '' });
    const takers = this.drafts.filter((draft) => follows !== undefined && draft.from.includes(follows));
    if (splice) for (const draft of takers) draft.from = draft.from.map((from) => (from === follows ? onward : from));
    const node = this.doc.createNode(keys);
    const place =
      follows && (splice || takers.length === 0) ? this.drafts.findIndex((d) => d.name === after?.source) + 1 : Infinity;
    this.drafts.splice(place, 0, { node, name, from: follows ? [follows] : [], needs: [] });
    this.settle();
    return name;
  }

  /** Removes a step. Those that took its rows take its inputs instead. */
  remove(step: Step) {
    for (const link of this.graph.links.filter(({ source }) => source === step.name).reverse()) {
      if (link.role !== 'from') this.cut(link);
      if (link.role === 'after') this.inherit(step, link.target);
    }
    this.drafts = this.drafts.filter((draft) => draft.name !== step.name);
    for (const draft of this.drafts) {
      const inputs = draft.from.flatMap((name) => (resolve(this.graph.steps, name)?.source === step.name ? step.from : [name]));
      draft.from = [...new Set(inputs)];
    }
    this.settle();
  }

  connect(link: Link) {
    if (downstream(this.graph, link.target).has(link.source)) throw new Error('That link would make a circle.');
    const target = this.step(link.target);
    if (link.role === 'from') {
      if (target.isSource) throw new Error(`A ${target.kind} step takes no rows from other steps.`);
      if (link.outlet === 'errors' && !this.step(link.source).keys.errors) {
        setValue(this.doc, [...this.step(link.source).path, 'errors'], {});
      }
      const draft = this.draft(link.target);
      draft.from = [...new Set([...draft.from, spell(link)])];
    } else if (link.at) {
      setValue(this.doc, link.at, spell(link));
      this.draft(link.target).needs.push(link.source);
    } else {
      this.setCondition(link.target, link.role, (names) => [...names, link.source]);
    }
    this.settle();
  }

  disconnect(link: Link) {
    this.cut(link);
    this.settle();
  }

  rename(step: Step, to: string) {
    if (this.drafts.some((draft) => draft.name === to)) throw new Error(`There is already a step called “${to}”.`);
    const renamed = (name: string) => {
      const end = resolve(this.graph.steps, name);
      return end?.source === step.name ? spell({ ...end, source: to }) : name;
    };
    for (const link of this.graph.links.filter(({ source }) => source === step.name)) {
      if (link.at) setValue(this.doc, link.at, spell({ ...link, source: to }));
      else if (link.role !== 'from') this.setCondition(link.target, link.role, (names) => names.map(renamed));
    }
    setKeyAt(this.doc, [...step.path, 'name'], to, 0);
    for (const draft of this.drafts) {
      Object.assign(draft, { name: renamed(draft.name), from: draft.from.map(renamed), needs: draft.needs.map(renamed) });
    }
    this.settle();
  }

  /** Has the links follow any outlet that has been renamed since `before`. */
  followOutlets(before: Graph) {
    for (const step of this.graph.steps.filter(({ kind }) => kind === 'route')) {
      const old = before.steps.find(({ name }) => name === step.name);
      const [had, has] = [old ? routesOf(old) : [], routesOf(step)];
      const [gone, come] = [had.filter((outlet) => !has.includes(outlet)), has.filter((outlet) => !had.includes(outlet))];
      if (gone.length !== 1 || come.length !== 1) continue;
      for (const draft of this.drafts) {
        draft.from = draft.from.map((name) => (name === `${step.name}.${gone[0]}` ? `${step.name}.${come[0]}` : name));
      }
      this.settle();
    }
  }

  /** Keeps only some steps, which must include all that they depend on. */
  keep(wanted: (name: string) => boolean) {
    this.drafts = this.drafts.filter((draft) => wanted(draft.name));
    this.settle();
  }

  /** Writes the drafts back in an order that their links allow, with `name` and `from` only where they are needed. */
  settle() {
    const { doc, kinds, graph } = this;
    const drafts = graph.list === 'tasks' ? this.drafts : this.sorted();
    this.items.items = drafts.map((draft) => draft.node);
    this.items.flow = drafts.length === 0;
    let { steps } = graphOf(doc, kinds);
    drafts.forEach((draft, i) => {
      if (steps[i]?.name === draft.name) return;
      setKeyAt(doc, [graph.list, i, 'name'], draft.name, 0);
      ({ steps } = graphOf(doc, kinds));
    });
    if (graph.list === 'tasks') return;
    steps.forEach((step, i) => {
      const from = drafts[i]?.from ?? [];
      if (step.isSource || from.join('\n') === step.from.join('\n')) return;
      const isUsual = from.length === 1 && from[0] === drafts[i - 1]?.name;
      if (isUsual) setValue(doc, [...step.path, 'from'], undefined);
      else setKeyAt(doc, [...step.path, 'from'], oneOrMany(from), 'name' in step.keys ? 1 : 0);
    });
  }

  private sorted(): Draft[] {
    const order = new Set<Draft>();
    const seen = new Set<Draft>();
    const place = (draft: Draft) => {
      if (seen.has(draft)) return;
      seen.add(draft);
      for (const name of [...draft.from, ...draft.needs]) {
        const above = this.drafts.find((d) => d.name === name) ?? this.drafts.find((d) => name.startsWith(d.name + '.'));
        if (above) place(above);
      }
      order.add(draft);
    };
    this.drafts.forEach(place);
    return [...order];
  }

  private cut(link: Link) {
    if (link.role === 'from') {
      const draft = this.draft(link.target);
      draft.from = draft.from.filter((name) => name !== spell(link));
    } else if (link.at) {
      const inList = link.at.at(-1) === 'from' && typeof link.at.at(-2) === 'number';
      setValue(this.doc, inList ? link.at.slice(0, -1) : link.at, undefined);
    } else {
      this.setCondition(link.target, link.role, (names) => names.filter((name) => name !== link.source));
    }
  }

  private inherit(removed: Step, target: string) {
    for (const role of conditions) {
      const more = asList(removed.keys[role]).map(asText);
      if (more.length > 0) this.setCondition(target, role, (names) => [...names, ...more]);
    }
  }

  private setCondition(target: string, role: string, change: (names: string[]) => string[]) {
    const { path } = this.step(target);
    const keys = asMap(asList(asMap(this.doc.toJS())[path[0]])[path[1]]);
    const names = [...new Set(change(asList(keys[role]).map(asText)))];
    setValue(this.doc, [...path, role], names.length > 0 ? oneOrMany(names) : undefined);
  }

  private step = (name: string) => named(this.graph.steps, name);
  private draft = (name: string) => named(this.drafts, name);
}

function named<T extends { name: string }>(all: T[], name: string): T {
  const found = all.find((item) => item.name === name);
  if (!found) throw new Error(`There is no step “${name}”.`);
  return found;
}

/** Whether an SQL step's query may use a step as a table. */
const mentions = (step: Step, name: string) =>
  step.kind === 'sql' && asText(asMap(step.spec).query).toLowerCase().includes(name.toLowerCase());
