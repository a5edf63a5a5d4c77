import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { Panel, PanelGroup, PanelResizeHandle } from 'react-resizable-panels';
import { attempt } from '../state/dialogs';

export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(' ');
export const count = (n: number, noun: string) => `${n.toLocaleString('en-US')} ${noun}${n === 1 ? '' : 's'}`;

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  tone?: 'primary' | 'quiet' | 'danger';
  onClick?: () => unknown;
}

export function Button({ icon: Icon, label, tone, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={classes('button', tone ?? (!children && 'quiet'), !children && 'square')}
      aria-label={label}
      title={label}
      onClick={onClick && (() => attempt(onClick))}
      {...rest}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}

interface InputProps extends Omit<ComponentProps<'input'>, 'onChange' | 'value'> {
  value: string;
  onChange: (value: string) => void;
  offers?: string[];
}

export function Input({ onChange, offers, ...rest }: InputProps) {
  const id = useId();
  return (
    <>
      <input
        spellCheck={false}
        autoComplete="off"
        list={offers?.length ? id : undefined}
        onChange={(e) => onChange(e.target.value)}
        {...rest}
      />
      {!!offers?.length && (
        <datalist id={id}>
          {[...new Set(offers)].slice(0, 500).map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** An input for a name, which changes only when the user has finished: on Enter, or on leaving. */
export function NameInput({ value, onChange, ...rest }: InputProps) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    setDraft(undefined);
    if (draft?.trim() && draft.trim() !== value) attempt(() => onChange(draft.trim()));
  };
  const onKeyDown = ({ key }: KeyboardEvent) => (key === 'Enter' ? commit() : key === 'Escape' ? setDraft(undefined) : undefined);
  return <Input value={draft ?? value} onChange={setDraft} onBlur={commit} onKeyDown={onKeyDown} {...rest} />;
}

interface SelectProps extends Omit<ComponentProps<'select'>, 'onChange' | 'value'> {
  value: string;
  choices: string[];
  /** What the empty choice is called, if there is one. */
  blank?: string;
  onChange: (value: string) => void;
}

export function Select({ value, choices, blank, onChange, ...rest }: SelectProps) {
  return (
    <select
      value={value}
      className={classes(!value && 'unset')}
      onChange={(e) => attempt(() => onChange(e.target.value))}
      {...rest}
    >
      {blank !== undefined && <option value="">{blank}</option>}
      {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

export function Check({ label, checked, onChange }: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(e) => onChange(e.target.checked)} />
      {label}
    </label>
  );
}

export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="labelled">
      <span>{label}</span>
      {children}
    </label>
  );
}

const arrows = { row: ['ArrowLeft', 'ArrowRight'], column: ['ArrowUp', 'ArrowDown'] };

/** Moves the focus among the elements that match `selector`, by the arrow keys, Home and End. */
export function rove(event: KeyboardEvent<HTMLElement>, selector: string, way: keyof typeof arrows): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = items.indexOf(event.target as HTMLElement);
  const move = arrows[way].indexOf(event.key);
  const ends: Record<string, number> = at < 0 ? {} : { Home: 0, End: items.length - 1 };
  const next = items[move < 0 ? (ends[event.key] ?? -1) : at + move * 2 - 1];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

export interface Tab {
  id: string;
  label?: string;
  badge?: number;
  mark?: 'bad' | 'filled';
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  value: string;
  onChange: (id: string) => void;
  compact?: boolean;
}

export function Tabs({ label, tabs, value, onChange, compact }: TabsProps) {
  return (
    <div
      role="tablist"
      aria-label={label}
      className={compact ? 'segments' : 'tabs'}
      onKeyDown={(e) => rove(e, '[role=tab]', 'row')?.click()}
    >
      {tabs.map(({ id, label, badge, mark }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === value}
          tabIndex={id === value ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {label ?? id}
          {badge ? <span className={classes('badge', mark)}>{badge}</span> : mark && <span className={classes('dot', mark)} />}
        </button>
      ))}
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: { icon?: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      {Icon && <Icon size={26} strokeWidth={1.4} aria-hidden />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface SplitProps {
  /** Panes of one id share their remembered sizes. */
  id: string;
  direction: 'horizontal' | 'vertical';
  sizes: number[];
  children: ReactNode[];
}

export function Split({ id, direction, sizes, children }: SplitProps) {
  return (
    <PanelGroup key={id} autoSaveId={id} direction={direction}>
      {children.flatMap((child, i) => [
        i > 0 && <PanelResizeHandle key={`before ${i}`} className="splitter" aria-label="Resize" />,
        <Panel key={i} order={i} defaultSize={sizes[i]} minSize={8} className="pane">
          {child}
        </Panel>,
      ])}
    </PanelGroup>
  );
}
