// Pages that run with no server: the files that the program writes, and those that a page saves.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { press, PROGRAM } from "./harness";

const folder = mkdtempSync(join(tmpdir(), "adjutant-pages-"));
after(() => rmSync(folder, { recursive: true, force: true }));

export function scratch(name: string): string {
  return join(folder, name);
}

export function addressOf(file: string): string {
  return pathToFileURL(file).href;
}

/** Runs a command whose last argument names what it writes, and gives the path of that. */
export function written(name: string, ...command: string[]): string {
  execFileSync(PROGRAM, [...command, scratch(name)]);
  return scratch(name);
}

/** Presses a button that saves a file, and gives the file's path. */
export async function saved(page: Page, button: string, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  await download.saveAs(scratch(name));
  return scratch(name);
}
