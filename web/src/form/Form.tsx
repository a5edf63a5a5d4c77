// Forms drawn from the flow schema. Each control reads and writes one path of the document.

import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Property } from '../model/schema';
import { asMap, type Path, valueAt } from '../model/yaml';
import { Button, classes, Input } from '../ui/controls';
import { titleOf, useForm } from './context';
import { Control } from './Control';

interface Props {
  properties: Property[];
  at: Path;
  /** The keys that are always shown. Others that are neither required nor set wait under "More options". */
  usual: string[];
  more?: string;
  /** Fields to show first. */
  children?: ReactNode;
}

const fewOptions = 8;

export function Form({ properties, at, usual, more = 'More options', children }: Props) {
  const { graph } = useForm();
  const value = asMap(valueAt(graph.data, at));
  const [all, setAll] = useState(false);
  const [query, setQuery] = useState('');
  // A key stays where it is while it is being typed in or cleared.
  const [seen, setSeen] = useState(Object.keys(value));
  if (!all && Object.keys(value).some((key) => !seen.includes(key))) setSeen([...seen, ...Object.keys(value)]);
  const isUsual = ({ key, required }: Property) => usual.includes(key) || required || seen.includes(key);
  const place = ({ key }: Property) => (usual.includes(key) ? usual.indexOf(key) : properties.length);
  const rest = properties.filter((property) => !isUsual(property));
  const row = (property: Property) => <Row key={property.key} property={property} at={[...at, property.key]} />;
  return (
    <div className="form">
      {children}
      {properties
        .filter(isUsual)
        .sort((a, b) => place(a) - place(b))
        .map(row)}
      {rest.length > 0 && (
        <div className="more">
          <Button tone="quiet" icon={all ? ChevronDown : ChevronRight} aria-expanded={all} onClick={() => setAll(!all)}>
            {more} <small>{rest.length}</small>
          </Button>
          {all && rest.length > fewOptions && (
            <Input type="search" aria-label="Find an option" placeholder="Find an option" value={query} onChange={setQuery} />
          )}
        </div>
      )}
      {all && rest.filter(({ key, help }) => `${titleOf(key)} ${help}`.toLowerCase().includes(query.toLowerCase())).map(row)}
    </div>
  );
}

export function Row({ property, at, title = titleOf(property.key) }: { property: Property; at: Path; title?: string }) {
  const { problemAt } = useForm();
  const problem = problemAt(at);
  return (
    <div role="group" aria-label={title} className={classes('field', problem !== undefined && 'bad')}>
      <span className="title">
        {title}
        {property.required && <abbr title="Required">*</abbr>}
      </span>
      <Control shape={property.shape} at={at} label={title} help={property.help} />
      {problem && <p className="problem">{problem}</p>}
      {property.help && <p className="hint">{property.help}</p>}
    </div>
  );
}
