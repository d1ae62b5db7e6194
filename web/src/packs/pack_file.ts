// A pack's file as text, whether or not the pack in it is sound.

/** Far over a pack's own limit, which the reader states. It keeps a stray film out of the editor. */
const MAX_FILE_BYTES = 512 * 1024;

/** Notepad may have saved it as UTF-16, or in the Windows code page. */
export async function readPackFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error("That file is too large to be a rule pack.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = new TextDecoder(wide ? "utf-16le" : "utf-8").decode(bytes);
  if (text.includes("\0")) throw new Error("That is not a text file, so it is no rule pack.");
  const decoded = text.includes("\uFFFD") ? new TextDecoder("windows-1252").decode(bytes) : text;
  return decoded.replace(/\r\n?/g, "\n");
}
