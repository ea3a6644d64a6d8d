// The small parts that every screen uses.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/settings";

const ICONS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  undoBox: "M14 8h8v8h-8zM11 12H2M6 8l-4 4 4 4",
  redoBox: "M2 8h8v8H2zM13 12h9M18 8l4 4-4 4",
  restart: "M4 4v6h6M4.5 10a8 8 0 1 1 0 5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  open: "M3 6h6l2 3h10v10H3z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1M12 22a10 10 0 1 0 0-20 10 10 0 0 0 0 20",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  turn: "M20 4v6h-6M19.5 10a8 8 0 1 0 0 5",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  link: "M10 14l4-4M9 10l-3 3a3.5 3.5 0 0 0 5 5l3-3M15 14l3-3a3.5 3.5 0 0 0-5-5l-3 3",
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  /** Its name, where it shows just an icon or fewer words. */
  label?: string;
  icon?: keyof typeof ICONS;
  shortcut?: string;
  isPrimary?: boolean;
  isPressed?: boolean;
  isDisabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

/** One that is disabled keeps the focus, so that the keyboard does not lose its place. */
export function Button({
  label,
  icon,
  shortcut,
  isPrimary,
  isPressed,
  isDisabled,
  onClick,
  children,
}: ButtonProps): JSX.Element {
  const title = [label, shortcut && `(${shortcut})`].filter(Boolean).join(" ");
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-label={label}
      title={title || undefined}
      aria-pressed={isPressed}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

export function Toggle({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: string;
}): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" role="switch" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: Record<T & string, string>;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ label, value, options, onChange }: SelectProps<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Slider({
  label,
  value,
  max,
  onInput,
}: {
  label: string;
  value: number;
  max: number;
  onInput: (value: number) => void;
}): JSX.Element {
  return (
    <input
      type="range"
      aria-label={label}
      min={0}
      max={max}
      value={value}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
    />
  );
}

export const closeDialog = (): void => void (dialog.value = undefined);

export function Dialog({
  title,
  isWide,
  children,
}: {
  title: string;
  isWide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, opener] = [element.current, document.activeElement];
    shown?.showModal();
    return () => {
      shown?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={isWide ? "wide" : undefined}
      aria-label={title}
      onCancel={closeDialog}
      onMouseDown={(event) => event.target === element.current && closeDialog()}
    >
      <div class="sheet">
        <header>
          <h2>{title}</h2>
          <Button icon="close" label="Close" onClick={closeDialog} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
