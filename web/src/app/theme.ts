// Light or dark: the device's choice, until the reader makes their own.
import { readStored, writeStored } from "../api/storage";
import { Watched } from "../api/watched";

export type Theme = "light" | "dark";

const device = matchMedia("(prefers-color-scheme: dark)");

function chosen(): Theme {
  return readStored<Theme>("theme", device.matches ? "dark" : "light");
}

/** Anything drawn on a canvas should watch this, and read its colours again. */
export const theme = new Watched(chosen());

function apply(): void {
  document.documentElement.dataset.theme = chosen();
  theme.set(chosen());
}

export function switchTheme(): void {
  writeStored("theme", theme.value === "dark" ? "light" : "dark");
  apply();
}

export function startTheme(): void {
  device.addEventListener("change", apply);
  apply();
}
