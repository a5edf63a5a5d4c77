import { X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { attempt, type Question, useDialogs } from '../state/dialogs';
import { Button, classes, Input, Labelled } from './controls';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** What Enter does, and a button of type submit. */
  onSubmit?: () => unknown;
  buttons?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, wide, onClose, onSubmit, buttons, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>('.body input') ?? dialog?.querySelector<HTMLElement>('footer .primary');
    first?.focus();
    if (first instanceof HTMLInputElement && first.type === 'text')
      first.setSelectionRange(first.value.lastIndexOf('/') + 1, first.value.replace(/\.[^/]*$/, '').length);
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      className={classes(wide && 'wide')}
      aria-label={title}
      onKeyDown={(event) => event.stopPropagation()}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (onSubmit) attempt(onSubmit);
        }}
      >
        <header>
          <h2>{title}</h2>
          <Button icon={X} label="Close" onClick={onClose} />
        </header>
        <div className="body">{children}</div>
        {buttons && <footer>{buttons}</footer>}
      </form>
    </dialog>,
    document.body,
  );
}

export const Submit = ({ children, disabled }: { children: ReactNode; disabled?: boolean }) => (
  <Button type="submit" tone="primary" disabled={disabled}>
    {children}
  </Button>
);

function Asking({ question: { title, text, input, choices, answer } }: { question: Question }) {
  const [value, setValue] = useState(input?.value ?? '');
  const buttons = (
    <>
      <Button onClick={() => answer(undefined)}>Cancel</Button>
      {choices.slice(0, -1).map((choice) => (
        <Button key={choice} onClick={() => answer(choice)}>
          {choice}
        </Button>
      ))}
      <Submit disabled={input && !value.trim()}>{choices.at(-1)}</Submit>
    </>
  );
  return (
    <Dialog
      title={title}
      onClose={() => answer(undefined)}
      onSubmit={() => answer(input ? value.trim() : choices.at(-1))}
      buttons={buttons}
    >
      {text && <p>{text}</p>}
      {input && (
        <Labelled label={input.label}>
          <Input value={value} onChange={setValue} />
        </Labelled>
      )}
    </Dialog>
  );
}

/** Shows what state/dialogs raises. */
export function Raised() {
  const { question, notice } = useDialogs();
  const toast = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!notice) return;
    const element = toast.current;
    element?.showPopover();
    const timer = setTimeout(() => element?.hidePopover(), notice.bad ? 8000 : 3000);
    return () => {
      clearTimeout(timer);
      element?.hidePopover();
    };
  }, [notice]);
  return (
    <>
      {question && <Asking key={question.title} question={question} />}
      <div ref={toast} popover="manual" role="alert" className={classes('toast', notice?.bad && 'bad')}>
        {notice?.text}
      </div>
    </>
  );
}
