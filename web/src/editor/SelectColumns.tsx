import { useState } from 'react';
import type { Field } from '../api/types';
import { Button, Check } from '../ui/controls';
import { Dialog, Submit } from '../ui/Dialog';
import { fieldCode } from './vocabulary';

interface Props {
  fields: Field[];
  query: string;
  onChange: (query: string) => void;
  onClose: () => void;
}

/** Chooses the columns of a query. Of a plain one, it keeps all from FROM on. */
export function SelectColumns({ fields, query, onChange, onClose }: Props) {
  const [chosen, setChosen] = useState<string[]>([]);
  const rest = /^\s*SELECT\s[^()']*?\s(FROM\s[^]*)$/i.exec(query)?.[1] ?? 'FROM input';
  const written = `SELECT ${chosen.map((name) => fieldCode('sql', name)).join(', ') || '*'}\n${rest}`;
  const apply = () => {
    onClose();
    onChange(written);
  };
  const buttons = (
    <>
      <Button onClick={() => setChosen(fields.map(({ name }) => name))}>Choose all</Button>
      <Submit>Replace the query</Submit>
    </>
  );
  return (
    <Dialog title="Select columns" onClose={onClose} onSubmit={apply} buttons={buttons}>
      <p className="hint">The columns come in the order in which you tick them.</p>
      <div className="choices">
        {fields.map(({ name }) => (
          <Check
            key={name}
            label={name}
            checked={chosen.includes(name)}
            onChange={(on) => setChosen(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
          />
        ))}
      </div>
      <pre className="call">{written}</pre>
    </Dialog>
  );
}
