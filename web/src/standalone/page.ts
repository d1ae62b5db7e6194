// The one HTML file in which this app runs, and a replay made of its parts.
import type { BranchLog } from "../api/types";
import { REPLAY_DATA } from "../app/edition";

/** What a replay holds. api/app/pages.cpp writes the same. */
export interface Replay {
  branch: string;
  logs: BranchLog[];
}

/** The engine comes last in the file, so that the first screen does not wait for it. */
export const pageLoaded = new Promise((resolve) => {
  addEventListener("DOMContentLoaded", resolve);
});

export function readReplay(): Replay {
  return JSON.parse(document.getElementById(REPLAY_DATA)?.textContent ?? "") as Replay;
}

export function replayPage(replay: Replay): string {
  const page = document.implementation.createHTMLDocument("Adjutant");
  page.documentElement.lang = "en";
  const add = (parent: Element, tag: string, id: string): HTMLElement =>
    parent.appendChild(Object.assign(page.createElement(tag), { id }));
  const copy = (part: "head" | "body"): void => {
    for (const element of document[part].querySelectorAll(":scope > [data-part]")) {
      page[part].append(page.importNode(element, true));
    }
  };

  copy("head");
  const data = add(page.head, "script", REPLAY_DATA);
  data.setAttribute("type", "application/json");
  // With no "<", nothing that people typed can end the element.
  data.textContent = JSON.stringify(replay).replaceAll("<", "\\u003c");
  add(page.body, "div", "app");
  copy("body");
  // eslint-disable-next-line no-restricted-syntax -- it is read, not written
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
