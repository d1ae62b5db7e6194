// Files that the reader saves from the page. A plain link cannot send the token, so they are
// fetched first.
import { type Query, request } from "../api/client";

/** Long enough for the browser to have started reading the file. */
const LINK_LIFE = 60_000;
/** In characters, which take up to 4 of the 255 bytes that a file's name may have. */
const LONGEST_NAME = 60;

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE);
}

export async function download(name: string, route: string, query: Query): Promise<void> {
  const response = await request("GET", route, { query });
  saveFile(name, new Blob([await response.blob()], { type: "application/octet-stream" }));
}

/** "The crossroads" as "the-crossroads". Many scripts write vowels and accents as marks. */
export function fileName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["game"];
  return Array.from(words.join("-").normalize()).slice(0, LONGEST_NAME).join("");
}
