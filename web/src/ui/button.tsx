// Buttons, and links that look like them.
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import { classes } from "./classes";

interface Look {
  kind?: "primary" | "quiet" | "danger";
  compact?: boolean;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  children?: ComponentChildren;
}

interface ButtonProps extends Look {
  onClick?: () => void;
  submit?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  /** It may be tapped in a quick run, so a second tap counts. */
  repeats?: boolean;
}

function attributes({ kind, compact, label, children }: Look): Record<string, string | undefined> {
  return {
    class: classes("button", kind, compact && "compact", children === undefined && "icon-only"),
    "aria-label": label,
    title: label,
  };
}

function Face({ icon: Icon, compact, children }: Look): JSX.Element {
  return (
    <>
      {Icon && <Icon size={compact ? 16 : 20} aria-hidden />}
      {children}
    </>
  );
}

export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      {...attributes(props)}
      type={props.submit ? "submit" : "button"}
      disabled={props.disabled}
      aria-pressed={props.pressed}
      data-repeats={props.repeats}
      onClick={() => props.onClick?.()}
    >
      <Face {...props} />
    </button>
  );
}

export function LinkButton(props: Look & { href: string }): JSX.Element {
  return (
    <a {...attributes(props)} href={props.href}>
      <Face {...props} />
    </a>
  );
}
