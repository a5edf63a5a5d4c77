// The keys of a step, but for its scripts.

import { ListPlus, Package, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { writeSdk } from '../api/client';
import type { Plugins } from '../api/types';
import { declaredVariables } from '../editor/languages';
import { upload } from '../files/actions';
import { titleOf, useForm } from '../form/context';
import { Form, Row } from '../form/Form';
import { drawnKeys, type Step } from '../model/graph';
import { beside, isLanguage, languages } from '../model/paths';
import { fitting, holdsCode, keysOf, type Property, propertiesOf, type Shape } from '../model/schema';
import { codeOf, fileOf, type Slot } from '../model/scripts';
import { asList, asMap, asText, isRecord, renameKey, setValue } from '../model/yaml';
import { notify } from '../state/dialogs';
import { useBuffer } from '../state/hooks';
import { refresh } from '../state/workspace';
import { Button, count, Labelled, Select, Tabs } from '../ui/controls';
import { Failures } from '../ui/Grid';
import { lookOf, usesDatabase } from './kinds';
import type { FlowModel } from './model';

/** The keys of `read` and `write` that are only for databases, and those that suit them as well as files. */
const databaseKeys = 'database table query mode key insert_only missing match_nulls allow_empty truncate create round'.split(' ');
const eitherKeys = ['types', 'master', 'columns'];
const scriptKeys = ['file', 'code', 'start', 'end', 'scripts', 'multiplier', 'filter', 'query'];

interface Props {
  flow: FlowModel;
  step: Step;
  slots: Slot[];
  plugins?: Plugins;
  footer?: ReactNode;
}

export function StepForm({ flow, step, slots, plugins, footer }: Props) {
  const { set, apply } = useForm();
  const { list } = flow.graph;
  const at = [...step.path, step.kind];
  const shared = (key: string) => flow.grammar.step.find((property) => property.key === key);
  const kind = shared(step.kind);
  // Rows are best typed as YAML, in which quotes tell text from numbers.
  const allowed: Shape = kind && step.kind !== 'rows' ? kind.shape : { is: 'any' };
  const shape = fitting(allowed, step.spec);
  const isEndpoint = (step.kind === 'read' || step.kind === 'write') && keysOf(shape).includes('database');
  const inDatabase = isEndpoint && usesDatabase(step);
  const spec = asMap(step.spec);

  const belongs = ({ key, help }: Property) => {
    if (isEndpoint && !(key in spec) && help.startsWith(step.isSource ? 'For writing' : 'For reading')) return false;
    if (slots.length > 0 && (scriptKeys.includes(key) || isLanguage(key))) return false;
    return !isEndpoint || key in spec || eitherKeys.includes(key) || databaseKeys.includes(key) === inDatabase;
  };
  const properties = propertiesOf(shape).filter(belongs);
  const usual = inDatabase
    ? databaseKeys.slice(0, 4)
    : (lookOf(list, step.kind).usual ?? properties.slice(0, 5).map(({ key }) => key));
  const general = flow.grammar.step.filter(
    ({ key }) => !drawnKeys.includes(key) && !flow.kinds[list].includes(key) && (key !== 'params' || step.kind === 'flow'),
  );
  const language = Object.keys(spec).find(isLanguage);
  const switchTo = (where: string) =>
    apply((doc) => {
      const toDatabase = where === 'Database';
      if (toDatabase === inDatabase) return;
      for (const key of Object.keys(spec)) if (key !== 'types') setValue(doc, [...at, key], undefined);
      if (toDatabase) setValue(doc, [...at, 'database'], '');
    });
  // A step such as `sort` may be just a list, which is short for the first of its keys.
  const [firstKey] = isRecord(step.spec) ? [] : keysOf(allowed);

  return (
    <div className="scroll settings">
      {isEndpoint && (
        <Tabs
          compact
          label="Place"
          tabs={[{ id: 'File' }, { id: 'Database' }]}
          value={inDatabase ? 'Database' : 'File'}
          onChange={switchTo}
        />
      )}
      {step.kind === 'javascript' && <GetVariables flow={flow} step={step} main={slots[1]} />}
      {step.kind === 'udf' && <PluginTools flow={flow} plugins={plugins} />}
      {holdsCode(shape) && (
        <Labelled label="Language">
          <Select
            value={language ?? ''}
            blank={language ? undefined : ''}
            choices={languages}
            onChange={(to) => (language ? apply((doc) => renameKey(doc, [...at, language], to)) : set([...at, to], ''))}
          />
        </Labelled>
      )}
      {shape.is === 'object' && (step.spec == null || isRecord(step.spec)) ? (
        <Form key={`${inDatabase}`} properties={properties} at={at} usual={usual} />
      ) : (
        <div className="form">
          <Row
            property={{ key: step.kind, help: kind?.help ?? 'rowsmith has no such kind.', required: false, shape: allowed }}
            at={at}
          />
          {firstKey && (
            <div className="more">
              <Button tone="quiet" onClick={() => set(at, asList(step.spec).some(Boolean) ? { [firstKey]: step.spec } : {})}>
                More options
              </Button>
            </div>
          )}
        </div>
      )}
      <div className="apart">
        <Form
          properties={general}
          at={step.path}
          usual={['params', 'may_fail', ...(step.from.length > 1 ? ['merge'] : [])]}
          more="Advanced"
        >
          {list === 'steps' && <BadRows step={step} errors={shared('errors')} />}
        </Form>
      </div>
      {footer}
      {flow.findingsOf(step.name)?.notes?.map((note) => (
        <p key={note} className="hint note">
          {note}
        </p>
      ))}
    </div>
  );
}

const policies = ['Stop the run', 'Go to a file', 'Go to another step'] as const;

function BadRows({ step, errors }: { step: Step; errors?: Property }) {
  const { set } = useForm();
  const at = [...step.path, 'errors'];
  const given = step.keys.errors;
  const policy = policies[!isRecord(given) ? 0 : 'path' in given ? 1 : 2];
  const choose = (chosen: string) =>
    set(at, chosen === policies[0] ? undefined : chosen === policies[1] ? { path: 'rejects.csv' } : {});
  const shown =
    errors && policy !== policies[0]
      ? propertiesOf(errors.shape).filter(({ key }) => key !== 'path' || policy === policies[1])
      : [];
  return (
    <>
      <div className="field">
        <span className="title">Bad rows</span>
        <Select aria-label="Bad rows" value={policy} choices={[...policies]} onChange={choose} />
      </div>
      {shown.map((property) => (
        <Row
          key={property.key}
          property={{ ...property, help: '' }}
          at={[...at, property.key]}
          title={property.key === 'path' ? 'File of rejects' : `${titleOf(property.key)} of rejects`}
        />
      ))}
    </>
  );
}

function GetVariables({ flow, step, main }: { flow: FlowModel; step: Step; main?: Slot }) {
  const file = main && fileOf(flow.graph.data, main);
  const buffer = useBuffer(file ? beside(flow.path, file) : '');
  const get = () => {
    const listed = asList(asMap(step.spec).fields);
    const code = buffer?.text ?? (main ? codeOf(flow.graph.data, main) : '');
    const fresh = declaredVariables(code).filter((name) => !listed.some((field) => asText(asMap(field).name) === name));
    const isInput = (name: string) => flow.inputsOf(step.name).some((field) => field.name === name);
    flow.apply((doc) =>
      fresh.forEach((name, i) =>
        setValue(
          doc,
          [...step.path, step.kind, 'fields', listed.length + i],
          isInput(name) ? { name, replace: 'true' } : { name },
        ),
      ),
    );
    notify(
      fresh.length > 0 ? `Added ${count(fresh.length, 'variable')}.` : 'The main script declares no variable that isn’t listed.',
    );
  };
  return (
    <div className="corner">
      <Button icon={ListPlus} onClick={get}>
        Get variables
      </Button>
    </div>
  );
}

function PluginTools({ flow, plugins }: { flow: FlowModel; plugins?: Plugins }) {
  const sdk = async () => {
    const path = beside(flow.path, 'lib/rowsmith-udf.jar');
    await writeSdk(path);
    await refresh();
    notify(`Wrote ${path}. Compile your class against it.`);
  };
  return (
    <>
      <div className="row">
        <Button icon={Upload} onClick={() => upload(beside(flow.path, 'plugins'), '.jar')}>
          Add a jar
        </Button>
        <Button icon={Package} onClick={sdk}>
          Write the SDK jar
        </Button>
        <span className="hint">{plugins && `${count(plugins.plugins?.length ?? 0, 'plug-in')} in the folder plugins`}</span>
      </div>
      <Failures problems={plugins?.problems} />
    </>
  );
}
