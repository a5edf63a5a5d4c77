// The keys of the whole flow or job, and the parameters to try it with.

import { Settings2 } from 'lucide-react';
import { FormContext } from '../form/context';
import { Form } from '../form/Form';
import { asMap, asText } from '../model/yaml';
import { update } from '../state/sessions';
import { Button, Input, Labelled } from '../ui/controls';
import { Dialog, Submit } from '../ui/Dialog';
import type { FlowModel } from './model';
import { useFormHost } from './offers';

export function Settings({ flow }: { flow: FlowModel }) {
  const { list } = flow.graph;
  const properties = flow.grammar.top.filter(
    ({ key }) => !['version', 'steps', 'tasks'].includes(key) && (list === 'steps' || key === 'params'),
  );
  return (
    <section className="column step-editor" aria-label="Settings">
      <div className="bar">
        <span className="glyph">
          <Settings2 size={16} aria-hidden />
        </span>
        <strong>{list === 'steps' ? 'Flow' : 'Job'} settings</strong>
        <span className="hint">Select a {list.slice(0, -1)} to edit it.</span>
      </div>
      <FormContext value={useFormHost(flow)}>
        <div className="scroll settings editing">
          <Form properties={properties} at={[]} usual={['params', 'functions', 'timezone', 'locale']} />
        </div>
      </FormContext>
    </section>
  );
}

export function TrialValues({ flow }: { flow: FlowModel }) {
  const set = (name: string, value: string) => {
    const others = Object.entries(flow.params).filter(([other]) => other !== name);
    update(flow.path, { params: Object.fromEntries(value === '' ? others : [...others, [name, value]]) });
  };
  return (
    <div className="values">
      {Object.entries(asMap(flow.graph.data.params)).map(([name, usual]) => (
        <Labelled key={name} label={name}>
          <Input
            placeholder={usual === null ? 'no default' : asText(usual)}
            value={flow.params[name] ?? ''}
            onChange={(value) => set(name, value)}
          />
        </Labelled>
      ))}
    </div>
  );
}

export function Parameters({ flow, onClose }: { flow: FlowModel; onClose: () => void }) {
  const declare = () => {
    flow.select(undefined);
    update(flow.path, { view: 'Canvas' });
    onClose();
  };
  const buttons = (
    <>
      <Button onClick={declare}>Add or change defaults</Button>
      <Button disabled={Object.keys(flow.params).length === 0} onClick={() => update(flow.path, { params: {} })}>
        Reset
      </Button>
      <Submit>Done</Submit>
    </>
  );
  const isEmpty = Object.keys(asMap(flow.graph.data.params)).length === 0;
  return (
    <Dialog title="Parameters" onClose={onClose} onSubmit={onClose} buttons={buttons}>
      <p className="hint">
        {isEmpty ? 'There are no parameters yet.' : 'Previews and runs use these in place of the defaults. They aren’t saved.'}
      </p>
      <TrialValues flow={flow} />
    </Dialog>
  );
}
