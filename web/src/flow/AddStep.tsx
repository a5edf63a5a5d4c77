import { useState } from 'react';
import { titleOf } from '../form/context';
import { outletsOf, spell } from '../model/graph';
import type { Property } from '../model/schema';
import { Check, Input, rove, Select } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { families, lookOf, startOf } from './kinds';
import type { FlowModel } from './model';

export interface End {
  source: string;
  outlet: string;
}

export function AddStep({ flow, after, onClose }: { flow: FlowModel; after?: End; onClose: (added?: boolean) => void }) {
  const { graph, grammar } = flow;
  const { list } = graph;
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(after ? spell(after) : '');
  const [branch, setBranch] = useState(false);
  const ends = graph.steps.flatMap((step) =>
    (list === 'tasks' ? [''] : outletsOf(graph, step, flow.findingsOf(step.name)?.outlets)).map((outlet) => ({
      source: step.name,
      outlet,
    })),
  );
  const end = ends.find((candidate) => spell(candidate) === place);
  const isTaken = graph.steps.some((step) => step.from.includes(place));

  const wanted = query.trim().toLowerCase();
  const score = ({ key, help }: Property) => {
    const name = titleOf(key).toLowerCase();
    return [
      name === wanted || key === wanted,
      name.startsWith(wanted),
      `${key} ${name} ${help}`.toLowerCase().includes(wanted),
    ].indexOf(true);
  };
  const kinds = grammar.step
    .filter((kind) => flow.kinds[list].includes(kind.key) && kind.key !== 'unsupported' && score(kind) >= 0)
    .sort((a, b) => score(a) - score(b));
  const groups = wanted
    ? [{ family: 'Matches', kinds }]
    : families.map((family) => ({ family, kinds: kinds.filter(({ key }) => lookOf(list, key).family === family) }));

  const add = ({ key, shape }: Property) => {
    flow.rewire((editor) => flow.select(editor.add(key, startOf(list, key, shape), key, end, !branch)));
    onClose(true);
  };
  return (
    <Dialog
      title={list === 'tasks' ? 'Add a task' : 'Add a step'}
      wide
      onClose={onClose}
      onSubmit={() => kinds[0] && add(kinds[0])}
    >
      <div
        className="picker"
        onKeyDown={(event) => event.target instanceof HTMLSelectElement || rove(event, '[type=search], .kind', 'column')}
      >
        <div className="row">
          <Input type="search" aria-label="Search" placeholder="Search, then press Enter" value={query} onChange={setQuery} />
          {ends.length > 0 && (
            <label className="row tight">
              after <Select aria-label="After" value={place} blank="nothing" choices={ends.map(spell)} onChange={setPlace} />
            </label>
          )}
          {isTaken && <Check label="As a new branch" checked={branch} onChange={setBranch} />}
          <button type="submit" hidden />
        </div>
        <div className="scroll">
          {groups
            .filter((group) => group.kinds.length > 0)
            .map(({ family, kinds }) => (
              <section key={family}>
                <h3>{family}</h3>
                <div className="kinds">
                  {kinds.map((kind) => {
                    const { icon: Icon, family } = lookOf(list, kind.key);
                    return (
                      <button
                        key={kind.key}
                        type="button"
                        className="kind"
                        data-family={family}
                        aria-label={titleOf(kind.key)}
                        title={kind.help}
                        onClick={() => add(kind)}
                      >
                        <span className="glyph">
                          <Icon size={16} aria-hidden />
                        </span>
                        <span className="words">
                          <strong>{titleOf(kind.key)}</strong>
                          <small>{kind.help}</small>
                        </span>
                      </button>
                    );
                  })}
                </div>
              </section>
            ))}
          {kinds.length === 0 && <p className="aside">Nothing matches.</p>}
        </div>
      </div>
    </Dialog>
  );
}
