// Names and numbers as people read them.

/** "medium-artillery" as "Medium artillery". */
export function spell(name: string): string {
  return capital(name.replace(/([a-z])[-_](?=[a-z])/g, "$1 "));
}

export function gameTitle({ title }: { title: string }): string {
  return title || "Untitled battle";
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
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
