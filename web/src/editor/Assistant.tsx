// Asks for a function's arguments, and can try the call.

import { FlaskConical } from 'lucide-react';
import { useState } from 'react';
import type { Entry, Evaluation } from '../api/types';
import { Button, Input, Labelled, Select } from '../ui/controls';
import { Dialog, Submit } from '../ui/Dialog';
import { Failures, Log } from '../ui/Grid';
import { calleeOf, fieldCode, parametersOf, type Vocabulary } from './vocabulary';

interface Props {
  /** The functions to choose among. */
  entries: Entry[];
  vocabulary: Vocabulary;
  evaluate: (code: string) => Promise<Evaluation>;
  /** Without it, the dialog only tests. */
  insert?: (code: string) => void;
  onClose: () => void;
}

export function Assistant({ entries, vocabulary, evaluate, insert, onClose }: Props) {
  const forms = entries.flatMap((entry) => entry.signatures.map((signature) => ({ entry, signature })));
  const [chosen, setChosen] = useState('');
  const [values, setValues] = useState<Record<number, string>>({});
  const [receiver, setReceiver] = useState('');
  const [result, setResult] = useState<Evaluation>();
  const form = forms.find(({ signature }) => signature === chosen) ?? forms[0];
  if (!form) return null;

  const { entry, signature } = form;
  const parameters = parametersOf(signature);
  const given = parameters.map((_, i) => values[i]?.trim() ?? '');
  const call = `${entry.kind === 'method' ? receiver : ''}${calleeOf(entry)}(${given.slice(0, given.findLastIndex(Boolean) + 1).join(', ')})`;
  const offers = insert && vocabulary.inputs.map(({ name }) => fieldCode(vocabulary.syntax, name));
  const test = async () => setResult(await evaluate(call));
  const finish = () => {
    onClose();
    insert?.(call);
  };
  const buttons = insert ? (
    <>
      <Button icon={FlaskConical} onClick={test}>
        Test function
      </Button>
      <Submit>Insert</Submit>
    </>
  ) : (
    <Submit>Test</Submit>
  );

  return (
    <Dialog
      title={insert ? `Assistant: ${entry.name}` : 'Test function'}
      onClose={onClose}
      onSubmit={insert ? finish : test}
      buttons={buttons}
    >
      {forms.length > 1 && (
        <Labelled label="Function">
          <Select
            value={signature}
            choices={forms.map((other) => other.signature)}
            onChange={(next) => {
              setChosen(next);
              setValues({});
              setResult(undefined);
            }}
          />
        </Labelled>
      )}
      <p>{entry.doc}</p>
      {entry.kind === 'method' && (
        <Labelled label="Called on">
          <Input className="mono" value={receiver} offers={offers} onChange={setReceiver} />
        </Labelled>
      )}
      {parameters.map(({ name, optional }, i) => (
        <Labelled key={i} label={optional ? `${name} (optional)` : name}>
          <Input
            className="mono"
            placeholder={insert ? "A field, a number or 'text'" : "A number or 'text'; empty for its default"}
            value={values[i] ?? ''}
            offers={offers}
            onChange={(value) => setValues({ ...values, [i]: value })}
          />
        </Labelled>
      ))}
      <pre className="call">{call}</pre>
      {entry.examples?.slice(0, 2).map(({ code, result }) => (
        <p key={code} className="example">
          <code>{code}</code> gives <code>{result}</code>
        </p>
      ))}
      <Failures problems={result?.problems} />
      {result?.problems && given.some((value) => offers?.includes(value)) && (
        <p className="hint">A test has no row, so give it values in place of fields.</p>
      )}
      {result?.logs && <Log lines={result.logs} />}
      {result && !result.problems && <output aria-label="Result">{result.value}</output>}
    </Dialog>
  );
}
