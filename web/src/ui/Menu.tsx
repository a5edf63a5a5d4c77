import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { attempt } from '../state/dialogs';
import { Button, rove } from './controls';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  run: () => unknown;
}

export interface Opened {
  x: number;
  y: number;
  items: (MenuItem | false | undefined)[];
}

export function Menu({ x, y, items, onClose }: Opened & { onClose: () => void }) {
  const ref = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement as HTMLElement | null);
  useLayoutEffect(() => {
    const menu = ref.current;
    if (!menu) return;
    menu.style.left = `${Math.min(x, innerWidth - menu.offsetWidth - 8)}px`;
    menu.style.top = `${Math.min(y, innerHeight - menu.offsetHeight - 8)}px`;
    menu.querySelector('button')?.focus();
  }, [x, y]);
  const leave = () => {
    opener.current?.focus();
    onClose();
  };
  return createPortal(
    <div
      ref={ref}
      role="menu"
      className="menu"
      onMouseDown={(event) => event.preventDefault()}
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || onClose()}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Escape' || event.key === 'Tab') leave();
        else rove(event, 'button', 'column');
      }}
    >
      {items
        .filter((item) => !!item)
        .map(({ label, icon: Icon, run }) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            onClick={(event) => {
              event.stopPropagation();
              leave();
              attempt(run);
            }}
          >
            {Icon ? <Icon size={15} aria-hidden /> : <span className="no-icon" />}
            {label}
          </button>
        ))}
    </div>,
    document.body,
  );
}

interface Props {
  icon: LucideIcon;
  label?: string;
  items: Opened['items'];
  children?: ReactNode;
}

export function MenuButton({ items, ...button }: Props) {
  const ref = useRef<HTMLButtonElement>(null);
  const [at, setAt] = useState<DOMRect>();
  return (
    <>
      <Button
        ref={ref}
        aria-haspopup="menu"
        tone="quiet"
        onClick={() => setAt(ref.current?.getBoundingClientRect())}
        {...button}
      />
      {at && <Menu x={at.left} y={at.bottom + 4} items={items} onClose={() => setAt(undefined)} />}
    </>
  );
}
