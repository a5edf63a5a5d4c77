// The control for a value of each shape.

import { ArrowDown, ArrowRight, ArrowUp, Ellipsis, Plus, SlidersHorizontal, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Json } from '../api/types';
import { CodeEditor } from '../editor/CodeEditor';
import { isLanguage, languages } from '../model/paths';
import { choicesIn, fitting, holdsCode, type Property, propertiesOf, type Shape } from '../model/schema';
import {
  asList,
  asMap,
  asText,
  isRecord,
  keysAt,
  moveItem,
  parse,
  type Path,
  meaningOf,
  printAt,
  renameKey,
  setYaml,
  valueAt,
} from '../model/yaml';
import { attempt } from '../state/dialogs';
import { Button, classes, Input, NameInput, Select } from '../ui/controls';
import { MenuButton, type Opened } from '../ui/Menu';
import { titleOf, useForm } from './context';

interface Props<S = Shape> {
  shape: S;
  at: Path;
  label: string;
  help?: string;
  /** What is left when the control is cleared. By default the key goes. */
  cleared?: Json;
}

type Of<Is> = Extract<Shape, { is: Is }>;

export function Control(props: Props) {
  const { at, label, cleared, help = '' } = props;
  const { graph, set, offers } = useForm();
  const value = valueAt(graph.data, at);
  const shape = fitting(props.shape, value);
  const text = asText(value);
  const setText = (typed: string) => set(at, typed === '' ? cleared : typed);
  const isText = value == null || typeof value !== 'object';

  if (shape.is === 'switch' && /^(true|false|)$/.test(text) && isText) {
    const usual = /default is true/.test(help);
    const on = text ? text === 'true' : usual;
    return (
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        checked={on}
        onChange={() => setText(on === usual ? `${!on}` : '')}
      />
    );
  }
  if (shape.is === 'text' && at.at(-1) === 'query' && isText) {
    return <CodeEditor label={label} syntax="sql" value={text} onChange={setText} placeholder="SELECT …" />;
  }
  if (shape.is === 'text' && shape.choices && isText && at.at(-2) !== 'types') {
    return (
      <Select
        aria-label={label}
        value={text}
        choices={shape.choices}
        blank={cleared === undefined ? 'default' : ''}
        onChange={setText}
      />
    );
  }
  if (['text', 'switch', 'any'].includes(shape.is) && isText && !text.includes('\n')) {
    const listed = choicesIn(help);
    const placeholder = value === null ? 'null' : undefined;
    return (
      <Input
        aria-label={label}
        value={text}
        placeholder={placeholder}
        offers={listed.length > 0 ? listed : offers(at)}
        onChange={setText}
      />
    );
  }
  if (shape.is === 'expression') return <Expression {...props} />;
  if (shape.is === 'list') return <List {...props} shape={shape} />;
  if (shape.is === 'map' && props.shape.is === 'either' && props.cleared === '' && Object.keys(asMap(value)).length === 1)
    return <Pair {...props} shape={shape} />;
  if (shape.is === 'map' && (value == null || isRecord(value))) return <Entries {...props} shape={shape} />;
  if (holdsCode(shape)) return <Condition {...props} />;
  if (shape.is === 'object' && (value == null || isRecord(value))) return <Keys {...props} shape={shape} />;
  return <Source {...props} />;
}

function Expression({ at, label }: Props) {
  const { graph, set } = useForm();
  const value = valueAt(graph.data, at);
  const { file, code } = asMap(value);
  const path = file !== undefined ? [...at, 'file'] : code !== undefined ? [...at, 'code'] : at;
  const text = asText(valueAt(graph.data, path));
  const isLong = text.trimEnd().includes('\n');
  return (
    <Input
      className="mono"
      aria-label={label}
      placeholder="expression"
      readOnly={isLong}
      title={isLong ? 'Edit this in its tab' : undefined}
      value={isLong ? `${text.split('\n')[0]} …` : text.replace(/\n+$/, '')}
      onChange={(typed) => set(path, typed)}
    />
  );
}

/** An item of a list that is a name and a value, as `{Old: New}`. */
function Pair({ shape, at, label }: Props<Of<'map'>>) {
  const { graph, apply, offers } = useForm();
  const [key = ''] = Object.keys(asMap(valueAt(graph.data, at)));
  return (
    <div className="row pair">
      <NameInput
        aria-label={label}
        value={key}
        offers={offers(at, true)}
        onChange={(to) => apply((doc) => renameKey(doc, [...at, key], to))}
      />
      <ArrowRight size={14} aria-hidden />
      <Control shape={shape.value} at={[...at, key]} label={key} cleared="" />
    </div>
  );
}

/** A value with keys of its own. It shows those that are required or set, and offers the rest. */
function Keys({ shape, at, label }: Props<Of<'object'>>) {
  const { graph } = useForm();
  const value = asMap(valueAt(graph.data, at));
  const [added, setAdded] = useState(Object.keys(value));
  const isShown = ({ key, required }: Property) =>
    required || key in value || added.includes(key) || shape.properties.length <= 3;
  const others = shape.properties.filter((property) => !isShown(property));
  const add = (title: string) => setAdded([...added, ...others.map(({ key }) => key).filter((key) => titleOf(key) === title)]);
  return (
    <div className="keys">
      {shape.properties.filter(isShown).map(({ key, help, shape: own }) => (
        <div
          key={key}
          className={classes('part', own.is)}
          title={help}
          onFocus={() => added.includes(key) || setAdded([...added, key])}
        >
          <small>{titleOf(key)}</small>
          <Control shape={own} at={[...at, key]} label={`${titleOf(key)} of ${label}`} help={help} />
        </div>
      ))}
      {others.length > 0 && (
        <Select
          aria-label={`Add to ${label}`}
          value=""
          blank="Add…"
          choices={others.map(({ key }) => titleOf(key))}
          onChange={add}
        />
      )}
    </div>
  );
}

/** Code in any one language. */
function Condition({ shape, at, label }: Props) {
  const { graph, apply, set } = useForm();
  const language = Object.keys(asMap(valueAt(graph.data, at))).find(isLanguage);
  const choose = (to: string) => (language ? apply((doc) => renameKey(doc, [...at, language], to)) : set([...at, to], ''));
  return (
    <div className="row">
      <Select
        aria-label={`${label} language`}
        value={language ?? ''}
        blank={language ? undefined : 'language'}
        choices={languages}
        onChange={choose}
      />
      {language && <Expression shape={shape} at={[...at, language]} label={label} />}
    </div>
  );
}

/** Any value, as YAML. */
function Source({ at, label, cleared }: Props) {
  const { graph, apply, set } = useForm();
  const meaning = JSON.stringify(valueAt(graph.data, at) ?? null);
  // What is typed stays as it is for as long as the document holds what it last meant.
  const [draft, setDraft] = useState<{ text: string; meaning: string }>();
  const change = (text: string) => {
    const typed = meaningOf(parse(text));
    setDraft({ text, meaning: typed ?? meaning });
    if (typed === 'null') set(at, cleared);
    else if (typed) apply((doc) => setYaml(doc, at, text), at.join('/'));
  };
  const text = draft?.meaning === meaning ? draft.text : printAt(graph.doc, at);
  const problems = parse(text).errors.map(({ message, pos }) => ({ message, from: pos[0], to: pos[1] }));
  return <CodeEditor label={label} syntax="yaml" value={text} onChange={change} problems={problems} placeholder="YAML" />;
}

function blankOf(shape: Shape): Json {
  if (shape.is === 'either')
    return shape.shapes.some((one) => one.is === 'text' && !one.choices) ? '' : blankOf(fitting(shape, {}));
  if (holdsCode(shape)) return { groovy: '' };
  return shape.is === 'object' || shape.is === 'map' ? {} : shape.is === 'list' ? [] : '';
}

/** An input that adds an item or an entry by its name, on Enter or on leaving. */
function Adder({ label, offers, add }: { label: string; offers: string[]; add: (name: string) => void }) {
  const [name, setName] = useState('');
  const commit = (typed: string) => {
    setName('');
    if (typed.trim()) attempt(() => add(typed.trim()));
  };
  return (
    <Input
      className="adder"
      aria-label={`Add to ${label}`}
      placeholder="Add…"
      value={name}
      offers={offers}
      onChange={setName}
      onBlur={() => commit(name)}
      onKeyDown={(event) => event.key === 'Enter' && commit(name)}
    />
  );
}

interface LineProps {
  /** The list or map, and the line's key and place in it. */
  at: Path;
  name: string | number;
  index: number;
  length: number;
  label: string;
  shape: Shape;
  children: ReactNode;
}

/** Offers the long form of a value that is in its short one, as `{field: A, descending: true}` is for `A`. */
function longForm(shape: Shape, value: Json | undefined, set: (value: Json) => void): Opened['items'] {
  if (shape.is !== 'either' || typeof value === 'object') return [];
  const [first] = propertiesOf(shape);
  const text = asText(value);
  const isChoice = shape.shapes.some((one) => one.is === 'text' && one.choices);
  return [
    shape.shapes.some(({ is }) => is === 'map') && { label: 'Pair with…', icon: ArrowRight, run: () => set({ [text]: '' }) },
    first && { label: 'More options', icon: SlidersHorizontal, run: () => set(isChoice ? {} : { [first.key]: text }) },
  ];
}

function Line({ at, name, index, length, label, shape, children }: LineProps) {
  const { graph, apply, set } = useForm();
  const path = [...at, name];
  const move = (by: number) => apply((doc) => moveItem(doc, at, index, index + by));
  const items = [
    ...longForm(shape, valueAt(graph.data, path), (value) => set(path, value)),
    index > 0 && { label: 'Move up', icon: ArrowUp, run: () => move(-1) },
    index < length - 1 && { label: 'Move down', icon: ArrowDown, run: () => move(1) },
    // A step's kind must stay, however empty.
    { label: 'Remove', icon: Trash2, run: () => set(length === 1 && at.length !== 3 ? at : path, undefined) },
  ];
  return (
    <div className="line">
      {children}
      <MenuButton icon={Ellipsis} label={`Change ${label}`} items={items} />
    </div>
  );
}

const isPlain = ({ shape }: Property) => shape.is === 'text' || shape.is === 'switch';

function List({ shape: { item }, at, label }: Props<Of<'list'>>) {
  const { graph, set, offers } = useForm();
  const value = valueAt(graph.data, at);
  const items = asList(value);
  const columns =
    item.is === 'object' && item.properties.length <= 5 && item.properties.every(isPlain) ? item.properties : undefined;
  const add = (added: Json) => (Array.isArray(value) ? set([...at, items.length], added) : set(at, [...items, added]));
  const blank = blankOf(item);
  return (
    <div className="lines">
      {columns && items.length > 0 && (
        <div className="line heads">
          {columns.map(({ key, help, shape }) => (
            <span key={key} title={help} className={shape.is}>
              {titleOf(key)}
            </span>
          ))}
        </div>
      )}
      {items.map((_, i) => {
        const path = Array.isArray(value) ? [...at, i] : at;
        return (
          <Line key={i} at={at} name={i} index={i} length={items.length} label={`${label} ${i + 1}`} shape={item}>
            {columns?.map(({ key, shape }) => (
              <span key={key} className={shape.is}>
                <Control shape={shape} at={[...path, key]} label={`${titleOf(key)} ${i + 1}`} />
              </span>
            )) ?? <Control shape={item} at={path} label={`${label} ${i + 1}`} cleared="" />}
          </Line>
        );
      })}
      {blank === '' ? (
        <Adder label={label} offers={offers([...at, 0]).filter((offer) => !items.includes(offer))} add={add} />
      ) : (
        <Button icon={Plus} tone="quiet" aria-label={`Add to ${label}`} onClick={() => add(blank)}>
          Add
        </Button>
      )}
    </div>
  );
}

function Entries({ shape, at, label }: Props<Of<'map'>>) {
  const { graph, apply, set, offers } = useForm();
  const value = asMap(valueAt(graph.data, at));
  const keys = keysAt(graph.doc, at, value);
  const names = offers(at, true).filter((name) => !keys.includes(name));
  const unused = (name: string) => {
    if (keys.includes(name)) throw new Error(`${label} already has “${name}”.`);
    return name;
  };
  const add = (name: string) =>
    set([...at, unused(name)], offers([...at, name]).includes('string') ? 'string' : blankOf(shape.value));
  return (
    <div className="lines">
      {keys.map((key, i) => (
        <Line key={i} at={at} name={key} index={i} length={keys.length} label={key} shape={shape.value}>
          <NameInput
            className="key"
            aria-label={`Name of ${key}`}
            value={key}
            offers={names}
            onChange={(to) => apply((doc) => renameKey(doc, [...at, key], unused(to)))}
          />
          <Control shape={shape.value} at={[...at, key]} label={key} cleared="" />
        </Line>
      ))}
      <Adder label={label} offers={names} add={add} />
    </div>
  );
}

export const Chip = ({ text, label, remove }: { text: string; label: string; remove: () => void }) => (
  <span className="chip">
    {text}
    <Button icon={X} label={label} onClick={remove} />
  </span>
);
