// What a source or a target holds now.

import { ask } from '../api/client';
import type { JsonMap, Request } from '../api/types';
import type { Step } from '../model/graph';
import { propertiesOf } from '../model/schema';
import { asMap, print } from '../model/yaml';
import { useAnswer } from '../state/hooks';
import { useWorkspace } from '../state/workspace';
import { count, Empty } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Failures, Grid } from '../ui/Grid';
import type { FlowModel } from './model';

const sampleRows = 200;

export const hasSample = ({ kind }: Step) => kind === 'read' || kind === 'write';

/** The first rows that a read step with these keys gives, in a flow at `request.path`. */
export function Rows({ read, defaults = {}, request }: { read: JsonMap; defaults?: JsonMap; request: Request }) {
  const revision = useWorkspace((state) => state.revision);
  const text = print({ version: '1', params: defaults, steps: [{ read }] });
  const { value } = useAnswer((signal) => ask('preview', { ...request, text, rows: sampleRows }, signal), `${revision}`, 0, text);
  if (!value) return <Empty title="Reading…" />;
  return (
    <div className="column">
      <Failures problems={value.problems} />
      {value.output && (
        <>
          <Grid label="Sample" table={value.output} />
          <p className="status">
            {value.more ? 'The first ' : ''}
            {count(value.output.rows.length, 'row')} of {count(value.output.fields.length, 'column')}
            {value.notes?.map((note) => ` · ${note}`)}
          </p>
        </>
      )}
    </div>
  );
}

// Both `read` and `write` have these, but mean different things by them.
const notForReading = [
  'columns',
  'line_ending',
  'patterns',
  'date_pattern',
  'time_pattern',
  'timestamp_pattern',
  'number_pattern',
];

export function SampleData({ flow, step, onClose }: { flow: FlowModel; step: Step; onClose: () => void }) {
  const readable = propertiesOf(flow.grammar.step.find(({ key }) => key === 'read')?.shape ?? { is: 'any' })
    .filter(({ help }) => !help.startsWith('For writing'))
    .map(({ key }) => key);
  const keys = Object.entries(asMap(step.spec)).filter(
    ([key]) => step.isSource || (readable.includes(key) && !notForReading.includes(key)),
  );
  return (
    <Dialog title={`Sample data: ${step.name}`} wide onClose={onClose}>
      {!step.isSource && <p className="hint">What the target holds now. It changes when the flow runs.</p>}
      <div className="tall">
        <Rows read={Object.fromEntries(keys)} defaults={asMap(flow.graph.data.params)} request={flow.request} />
      </div>
    </Dialog>
  );
}
