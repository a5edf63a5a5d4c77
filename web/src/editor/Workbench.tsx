// A script with its panes and assistants, wherever the script is kept.

import { Columns3, FlaskConical, Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Entry, Evaluation, Problem } from '../api/types';
import { Button, Split } from '../ui/controls';
import { Assistant } from './Assistant';
import { CodeEditor, type EditorHandle } from './CodeEditor';
import { NewField, NewFunction } from './FocusDialogs';
import { type Group, Palette } from './Palette';
import { SelectColumns } from './SelectColumns';
import { fieldCode, literal, type Vocabulary } from './vocabulary';

interface Props {
  /** Changes when another script is shown. */
  id: string;
  label: string;
  code: string;
  onChange: (code: string) => void;
  vocabulary: Vocabulary;
  problems: Problem[];
  evaluate: (code: string) => Promise<Evaluation>;
  /** The script sees rows, and isn't a file on its own. */
  inStep?: boolean;
  /** It is a whole script, in which fields can be defined, and not one expression. */
  defines?: boolean;
  onNewOutput?: (name: string) => void;
  extra?: Group[];
  placeholder?: string;
  readOnly?: boolean;
  reveal?: { offset: number };
  /** What goes at the two ends of the bar above the script, and in a pane to its right. */
  lead: ReactNode;
  tools?: ReactNode;
  side?: ReactNode;
  sideIsWide?: boolean;
}

export function Workbench(props: Props) {
  const { code, onChange, vocabulary, evaluate, inStep = false, defines, onNewOutput, side } = props;
  const { syntax } = vocabulary;
  const editor = useRef<EditorHandle>(null);
  const [dialog, setDialog] = useState<'field' | 'function' | 'test' | 'columns' | Entry>();
  const onClose = () => setDialog(undefined);
  const insert = (snippet: string, at?: number) => editor.current?.insert(snippet, at);

  const addOutput = (name: string) => {
    const assignment = { groovy: `${fieldCode('groovy', name)} = `, javascript: `var ${name} = `, focus: `${name}/A30 = ` };
    if (syntax === 'groovy' || syntax === 'javascript' || syntax === 'focus') {
      const start = code === '' || code.endsWith('\n') ? '' : '\n';
      insert(`${start}${literal(assignment[syntax])}\${}${syntax === 'groovy' ? '' : ';'}`, code.length);
    }
    onNewOutput?.(name);
  };
  const action = (icon: typeof Plus, label: string, opens: typeof dialog) => (
    <Button icon={icon} tone="quiet" onClick={() => setDialog(opens)}>
      {label}
    </Button>
  );
  const panes = [
    <Palette
      key="palette"
      vocabulary={vocabulary}
      extra={props.extra}
      hasFields={inStep}
      insert={insert}
      assist={setDialog}
      addOutput={defines ? addOutput : undefined}
    />,
    <div key="script" className="column">
      <div className="bar slim">
        {props.lead}
        <span className="spacer" />
        {syntax === 'focus' && defines && action(Plus, 'New field', 'field')}
        {syntax === 'focus' && !inStep && action(Plus, 'New function', 'function')}
        {syntax === 'sql' && inStep && action(Columns3, 'Select columns', 'columns')}
        {vocabulary.own.length > 0 && action(FlaskConical, 'Test function', 'test')}
        {props.tools}
      </div>
      <CodeEditor
        key={props.id}
        ref={editor}
        label={props.label}
        syntax={syntax}
        value={code}
        onChange={onChange}
        problems={props.problems}
        vocabulary={vocabulary}
        placeholder={props.placeholder}
        readOnly={props.readOnly}
        reveal={props.reveal}
      />
    </div>,
  ];
  const sizes = !side ? [22, 78] : props.sideIsWide ? [19, 46, 35] : [20, 56, 24];
  const assisting = { vocabulary, evaluate, onClose };
  return (
    <>
      <Split id={`workbench ${sizes.join()}`} direction="horizontal" sizes={sizes}>
        {side ? [...panes, side] : panes}
      </Split>
      {dialog === 'field' && <NewField code={code} insert={insert} onClose={onClose} />}
      {dialog === 'function' && <NewFunction code={code} insert={insert} onClose={onClose} />}
      {dialog === 'columns' && <SelectColumns fields={vocabulary.inputs} query={code} onChange={onChange} onClose={onClose} />}
      {dialog === 'test' && <Assistant entries={vocabulary.own} {...assisting} />}
      {typeof dialog === 'object' && <Assistant entries={[dialog]} insert={(call) => insert(literal(call))} {...assisting} />}
    </>
  );
}
