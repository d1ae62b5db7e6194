// Short messages. Each tone has its own icon or words, so that none rests on colour alone.
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

export type Tone = "plain" | "good" | "warn" | "bad" | "info";

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ComponentChildren;
}

const ICONS: Record<Tone, LucideIcon> = {
  plain: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function Badge({ tone = "plain", icon: Icon, children }: Props): JSX.Element {
  return (
    <span class={`badge tone-${tone}`}>
      {Icon && <Icon size={13} aria-hidden />}
      {children}
    </span>
  );
}

export function Notice({ tone = "info", icon, children }: Props): JSX.Element {
  const Icon = icon ?? ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon size={18} aria-hidden />
      <div class="grow">{children}</div>
    </div>
  );
}
