// The panes beside a script: fields, parameters, constants and functions.

import { ChevronDown, ChevronRight, Plus, WandSparkles } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Entry } from '../api/types';
import { askText } from '../state/dialogs';
import { Button, Input, rove } from '../ui/controls';
import { typeLabel } from '../ui/Grid';
import { calleeOf, fieldCode, literal, outputCode, paramCode, snippetOf, type Vocabulary } from './vocabulary';

export interface Item {
  name: string;
  detail?: string;
  /** The snippet that it inserts, or what it does instead. */
  effect: string | (() => void);
  entry?: Entry;
}

export interface Group {
  title: string;
  items: Item[];
  open?: boolean;
}

interface Props {
  vocabulary: Vocabulary;
  /** Groups to show after the fields. */
  extra?: Group[];
  hasFields: boolean;
  insert: (snippet: string) => void;
  assist: (entry: Entry) => void;
  addOutput?: (name: string) => void;
}

const itemOf = (entry: Entry): Item => ({
  name: calleeOf(entry).replace(/^new .*\./, 'new '),
  detail: entry.kind === 'constant' ? '' : /\(.*\)/.exec(entry.signatures[0] ?? '')?.[0],
  effect: snippetOf(entry),
  entry,
});

function byCategory(entries: Entry[], title: (entry: Entry) => string, open?: boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const entry of entries) {
    const group = groups.get(title(entry)) ?? { title: title(entry), items: [], open };
    groups.set(group.title, group).get(group.title)?.items.push(itemOf(entry));
  }
  return [...groups.values()];
}

const mostFound = 150;

function matching(groups: Group[], query: string): Group[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return groups;
  let room = mostFound;
  // The descriptions of Java's thousands of methods would drown the rest.
  const described = ({ entry }: Item) =>
    wanted.length > 2 && entry?.kind === 'function' && entry.doc.toLowerCase().includes(wanted);
  const named = ({ name }: Item) => name.toLowerCase().includes(wanted);
  return groups
    .map((group) => ({
      ...group,
      items: [...group.items.filter(named), ...group.items.filter((item) => !named(item) && described(item))],
    }))
    .sort((a, b) => Number(b.items.some(named)) - Number(a.items.some(named)))
    .map((group) => {
      const items = group.items.slice(0, room);
      room -= items.length;
      return { ...group, items };
    })
    .filter(({ items }) => items.length > 0);
}

export function Palette({ vocabulary, extra = [], hasFields, insert, assist, addOutput }: Props) {
  const { syntax, inputs, outputs, params, library, own, tables } = vocabulary;
  const [query, setQuery] = useState('');
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [chosen, setChosen] = useState<Entry>();
  const functions = useMemo(() => byCategory(library, (entry) => entry.category ?? entry.class), [library]);

  const plain = (name: string, code: string, detail?: string): Item => ({ name, detail, effect: literal(code) });
  const fields: Group[] = [
    { title: 'Input fields', open: true, items: inputs.map((f) => plain(f.name, fieldCode(syntax, f.name), typeLabel(f.type))) },
    { title: 'Output fields', items: outputs.map((f) => plain(f.name, outputCode(syntax, f.name), typeLabel(f.type))) },
  ];
  const optional: Group[] = [
    { title: 'Tables', open: true, items: (tables ?? []).map((name) => plain(name, fieldCode(syntax, name))) },
    { title: 'Parameters', open: true, items: params.map((name) => plain(name, paramCode(syntax, name))) },
    ...byCategory(own, (entry) => `User functions: ${entry.class}`, true),
    ...extra,
  ];
  const groups = matching(
    [...(hasFields ? fields : []), ...optional.filter(({ items }) => items.length > 0), ...functions],
    query,
  );
  const apply = ({ effect }: Item) => (typeof effect === 'string' ? insert(effect) : effect());
  const newOutput = async () => {
    const name = await askText('New output field', 'Name', '', 'Add');
    if (name) addOutput?.(name);
  };

  return (
    <div className="palette" onKeyDown={(event) => rove(event, 'input, .heading, .item', 'column')}>
      <Input type="search" aria-label="Search fields and functions" placeholder="Search" value={query} onChange={setQuery} />
      <div className="scroll">
        {groups.map(({ title, items, open }, index) => {
          const isOpen = query.trim() !== '' || (toggled[title] ?? open ?? false);
          const Chevron = isOpen ? ChevronDown : ChevronRight;
          return (
            <section key={title} aria-label={title}>
              <div className="row">
                <button
                  type="button"
                  className="heading"
                  tabIndex={index === 0 ? 0 : -1}
                  aria-expanded={isOpen}
                  onClick={() => setToggled({ ...toggled, [title]: !isOpen })}
                >
                  <Chevron size={13} aria-hidden /> <span>{title}</span> <small>{items.length}</small>
                </button>
                {title === 'Output fields' && addOutput && <Button icon={Plus} label="New output field" onClick={newOutput} />}
              </div>
              {isOpen &&
                items.map((item, i) => (
                  <button
                    key={i}
                    type="button"
                    className="item"
                    tabIndex={-1}
                    aria-label={item.name}
                    title="Double-click to insert"
                    onFocus={(event) => event.target.matches(':focus-visible') && setChosen(item.entry)}
                    onClick={(event) => (event.detail === 0 ? apply(item) : setChosen(item.entry))}
                    onDoubleClick={() => apply(item)}
                  >
                    <span>{item.name}</span> <small>{item.detail}</small>
                  </button>
                ))}
            </section>
          );
        })}
        {groups.length === 0 && <p className="aside">Nothing matches.</p>}
      </div>
      {chosen && (
        <aside>
          <p title={chosen.doc}>{chosen.doc}</p>
          {chosen.kind !== 'constant' && (
            <Button icon={WandSparkles} onClick={() => assist(chosen)}>
              Assistant
            </Button>
          )}
        </aside>
      )}
    </div>
  );
}
