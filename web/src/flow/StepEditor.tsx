// The selected step or task: its name, its links, and its script or form.

import { Ellipsis, ExternalLink, FlaskConical, Table2, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { FormContext, titleOf } from '../form/context';
import { Chip } from '../form/Control';
import { conditions, downstream, type Link, outletsOf, spell, type Step } from '../model/graph';
import { beside } from '../model/paths';
import { slotsOf } from '../model/scripts';
import { asList, asMap, asText } from '../model/yaml';
import { open } from '../state/workspace';
import { Button, NameInput, Select } from '../ui/controls';
import { MenuButton } from '../ui/Menu';
import { iconOf, lookOf } from './kinds';
import type { FlowModel } from './model';
import { useFormHost, usePlugins } from './offers';
import { hasSample } from './SampleData';
import { ScriptPane } from './ScriptPane';
import { StepForm } from './StepForm';
import { TestScript, TestSql } from './TestScript';

const roleTitles: Partial<Record<Link['role'], string>> = {
  from: 'Rows from',
  after: 'After',
  on_failure: 'On failure of',
  after_any: 'After any of',
  after_end: 'After the end of',
};

/** Connects and disconnects by keyboard what the canvas does by dragging. */
function Links({ flow, step, role }: { flow: FlowModel; step: Step; role: Link['role'] }) {
  const { graph } = flow;
  // A name that leads nowhere is listed too, so that it can be removed.
  const given = role === 'from' ? step.from : asList(step.keys[role]).map(asText);
  const own = given.map((name): Link => ({ source: name, outlet: '', target: step.name, role }));
  const below = downstream(graph, step.name);
  const outlets = (other: Step) => {
    if (role !== 'from') return [''];
    const mayDivert = !other.keys.errors;
    return [...outletsOf(graph, other, flow.findingsOf(other.name)?.outlets), ...(mayDivert ? ['errors'] : [])];
  };
  const candidates = graph.steps
    .filter(({ name }) => !below.has(name))
    .flatMap((other) => outlets(other).map((outlet): Link => ({ source: other.name, outlet, target: step.name, role })))
    .filter((link) => !own.some((had) => spell(had) === spell(link)))
    .sort((a, b) => Number(a.outlet === 'errors') - Number(b.outlet === 'errors'));
  const connect = (name: string) => {
    const link = candidates.find((candidate) => spell(candidate) === name);
    if (link) flow.rewire((editor) => editor.connect(link));
  };
  return (
    <div className="links">
      <span className="hint">{roleTitles[role]}</span>
      {own.map((link) => (
        <Chip
          key={spell(link)}
          text={spell(link)}
          label={`Disconnect ${spell(link)}`}
          remove={() => flow.rewire((e) => e.disconnect(link))}
        />
      ))}
      {candidates.length > 0 && (
        <Select aria-label={roleTitles[role]} value="" blank="Connect…" choices={candidates.map(spell)} onChange={connect} />
      )}
    </div>
  );
}

export function StepEditor({ flow, step, sample }: { flow: FlowModel; step: Step; sample: (step: Step) => void }) {
  const isJob = flow.graph.list === 'tasks';
  const plugins = usePlugins(flow);
  const classes = plugins?.plugins?.map(({ name }) => name) ?? [];
  const host = useFormHost(flow, classes);
  const [testing, setTesting] = useState(false);
  const slots = slotsOf(step);
  const Icon = iconOf(step);
  const isSql = !isJob && (step.kind === 'sql' || (step.kind === 'read' && 'query' in asMap(step.spec)));
  const canTest = !isJob && (isSql || (!step.isSource && !flow.about.targets.includes(step.kind)));
  const rename = (to: string) => {
    flow.rewire((editor) => editor.rename(step, to));
    flow.select(to);
  };
  const links = isJob && (
    <div className="conditions">
      {conditions.map((role) => (
        <Links key={role} flow={flow} step={step} role={role} />
      ))}
    </div>
  );
  const form = <StepForm flow={flow} step={step} slots={slots} plugins={plugins} footer={links} />;

  return (
    <section className="column step-editor" aria-label="Step editor">
      <div className="bar" data-family={lookOf(flow.graph.list, step.kind).family}>
        <span className="glyph">
          <Icon size={16} aria-hidden />
        </span>
        <NameInput
          className="name"
          aria-label="Step name"
          size={Math.min(28, step.name.length + 2)}
          value={step.name}
          onChange={rename}
        />
        <span className="tag">{titleOf(step.kind)}</span>
        {!isJob && !step.isSource && <Links flow={flow} step={step} role="from" />}
        <span className="spacer" />
        {isJob && step.kind === 'flow' && asText(step.spec) && (
          <Button icon={ExternalLink} onClick={() => open(beside(flow.path, asText(step.spec)))}>
            Open
          </Button>
        )}
        {canTest && (
          <Button icon={FlaskConical} onClick={() => setTesting(true)}>
            {isSql ? 'Test SQL' : slots.length > 0 ? 'Test script' : 'Test step'}
          </Button>
        )}
        {hasSample(step) && (
          <Button icon={Table2} onClick={() => sample(step)}>
            Sample data
          </Button>
        )}
        <MenuButton
          icon={Ellipsis}
          label="More"
          items={[
            {
              label: isJob ? 'Remove task' : 'Remove step',
              icon: Trash2,
              run: () => flow.rewire((editor) => editor.remove(step)),
            },
          ]}
        />
      </div>
      <FormContext value={host}>
        <div className="fill editing">
          {slots.length > 0 ? <ScriptPane flow={flow} step={step} slots={slots} form={form} plugins={classes} /> : form}
        </div>
      </FormContext>
      {testing &&
        (isSql ? (
          <TestSql flow={flow} step={step} onClose={() => setTesting(false)} />
        ) : (
          <TestScript flow={flow} step={step} onClose={() => setTesting(false)} />
        ))}
    </section>
  );
}
