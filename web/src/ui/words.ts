// Names and numbers as people read them.

/** "medium-artillery" as "medium artillery". */
export function spaced(name: string): string {
  return name.replace(/([a-z])[-_](?=[a-z])/g, "$1 ");
}

/** "medium-artillery" as "Medium artillery". */
export function humanize(name: string): string {
  return capital(spaced(name));
}

export function gameTitle({ title }: { title: string }): string {
  return title || "Untitled battle";
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server's phrases come with no capital and no final stop. */
export function sentence(text: string): string {
  return capital(/[.?!]$/.test(text) ? text : `${text}.`);
}

/** "1 die", "7 dice". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** "+2", "−1". */
export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A chance, which is never rounded to a certainty. */
export function percent(chance: number): string {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  if (whole === 100 && chance < 1 - 1e-9) return ">99%";
  return `${whole}%`;
}

export function day(time: string): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function clock(time: string): string {
  return new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });
}

export const BROWSERS_FORGET =
  "A browser may clear what it keeps: Safari does after a week without a visit.";
