// Forms that write FOCUS definitions, for those who know DataMigrator's calculators better than the syntax.

import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { Button, Check, Input, Labelled } from '../ui/controls';
import { Dialog, Submit } from '../ui/Dialog';
import { literal } from './vocabulary';

const formats = ['A10', 'A30', 'A34V', 'I9', 'P12.2', 'D12.2', 'YYMD', 'HYYMDS'];
const declared = (name: string, format: string) => (format.trim() ? `${name.trim()}/${format.trim()}` : name.trim());

interface Props {
  /** The script as it stands. */
  code: string;
  insert: (snippet: string, at: number) => void;
  onClose: () => void;
}

const onNewLine = (code: string, at: number) => (at === 0 || code[at - 1] === '\n' ? '' : '\n');

export function NewField({ code, insert, onClose }: Props) {
  const [name, setName] = useState('');
  const [format, setFormat] = useState('');
  const [missing, setMissing] = useState(false);
  const add = () => {
    const end = /DEFINE\s+FILE[^]*?^(?=\s*END\s*$)/im.exec(code);
    const at = end ? end.index + end[0].length : code.length;
    onClose();
    insert(
      `${onNewLine(code, at)}${end ? '  ' : ''}${literal(declared(name, format))}${missing ? ' MISSING ON' : ''} = \${};\n`,
      at,
    );
  };
  return (
    <Dialog title="New field" onClose={onClose} onSubmit={add} buttons={<Submit disabled={!name.trim()}>Add</Submit>}>
      <Labelled label="Column">
        <Input value={name} onChange={setName} />
      </Labelled>
      <Labelled label="Format">
        <Input value={format} offers={formats} placeholder="Such as A30, I9, P12.2 or YYMD" onChange={setFormat} />
      </Labelled>
      <Check label="Allow missing data" checked={missing} onChange={setMissing} />
      <p className="hint">The cursor is left where the expression goes. Type it, or choose a function beside the script.</p>
    </Dialog>
  );
}

type Line = [name: string, format: string, last: string];

function Lines({
  noun,
  last,
  lines,
  onChange,
}: {
  noun: string;
  last: string;
  lines: Line[];
  onChange: (lines: Line[]) => void;
}) {
  return (
    <div className="lines">
      {lines.map((line, i) => (
        <div key={i} className="row">
          {['name', 'format', last].map((column, c) => (
            <Input
              key={column}
              className={c === 2 ? 'mono long' : 'mono'}
              aria-label={`${noun} ${i + 1} ${column}`}
              placeholder={column}
              offers={c === 1 ? formats : undefined}
              value={line[c] ?? ''}
              onChange={(value) => onChange(lines.with(i, line.with(c, value) as Line))}
            />
          ))}
          <Button icon={X} label={`Remove ${noun} ${i + 1}`} onClick={() => onChange(lines.toSpliced(i, 1))} />
        </div>
      ))}
      <Button icon={Plus} tone="quiet" onClick={() => onChange([...lines, ['', '', '']])}>
        Add {noun}
      </Button>
    </div>
  );
}

export function NewFunction({ code, insert, onClose }: Props) {
  const [name, setName] = useState('');
  const [parameters, setParameters] = useState<Line[]>([['', '', '']]);
  const [defines, setDefines] = useState<Line[]>([]);
  const [format, setFormat] = useState('');
  const [result, setResult] = useState('');
  const named = (lines: Line[]) => lines.filter(([first]) => first.trim());
  const list = named(parameters).map(([n, f, usual]) => declared(n, f) + (usual.trim() && ` DEFAULT ${usual.trim()}`));
  const body = named([...defines, [name, format, result]]).map(
    ([n, f, value]) => `  ${declared(n, f)} = ${value.trim().replace(/;$/, '')};\n`,
  );
  const text = `DEFINE FUNCTION ${name.trim()}(${list.join(', ')})\n${body.join('')}END\n`;
  const add = () => {
    onClose();
    insert((code.trim() && onNewLine(code, code.length) + '\n') + literal(text), code.length);
  };
  return (
    <Dialog title="New function" wide onClose={onClose} onSubmit={add} buttons={<Submit disabled={!name.trim()}>Add</Submit>}>
      <Labelled label="Function name">
        <Input className="mono" value={name} onChange={setName} />
      </Labelled>
      <h3>Parameters</h3>
      <Lines noun="parameter" last="default" lines={parameters} onChange={setParameters} />
      <h3>Defines on the way to the result</h3>
      <Lines noun="define" last="expression" lines={defines} onChange={setDefines} />
      <h3>Result</h3>
      <div className="row">
        <Input
          className="mono"
          aria-label="Result format"
          placeholder="format"
          offers={formats}
          value={format}
          onChange={setFormat}
        />
        <Input
          className="mono long"
          aria-label="Result expression"
          placeholder="expression"
          value={result}
          onChange={setResult}
        />
      </div>
      <pre className="call">{text}</pre>
    </Dialog>
  );
}
