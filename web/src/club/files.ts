// Files that the reader saves from the page. A plain link cannot send the token, so they are
// fetched first.
import { type Query, request } from "../api/client";

/** Long enough for the browser to have started reading the file. */
const LINK_LIFE = 60_000;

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

/** "The crossroads" as "the-crossroads". */
export function fileName(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "game"
  );
}
