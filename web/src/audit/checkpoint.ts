// Signed checkpoints (C2SP signed notes) and consistency proofs (RFC 6962), checked on this device.
// Pages on plain HTTP have no crypto.subtle, hence the libraries.
import { ed25519 } from "@noble/curves/ed25519";
import { equalBytes } from "@noble/curves/utils";
import { sha256 } from "@noble/hashes/sha2";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils";

export interface Checkpoint {
  origin: string;
  size: number;
  root: Uint8Array;
}

const KEY_ID_BYTES = 4;
const ED25519 = 1;
const INNER_NODE = Uint8Array.of(1);

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** The checkpoint in a note, if the note is whole and signed by this verifier key. */
export function openCheckpoint(note: string, verifierKey: string): Checkpoint | undefined {
  const [, name, encodedKey] = /^([^+]+)\+[0-9a-f]{8}\+(\S+)\s*$/.exec(verifierKey) ?? [];
  const [, body, origin, size, root] = /^((.+)\n(\d+)\n(.+)\n)\n/.exec(note) ?? [];
  if (!name || !encodedKey || !body || !origin || !size || !root) return undefined;
  try {
    const key = fromBase64(encodedKey);
    const keyId = sha256(concatBytes(utf8ToBytes(`${name}\n`), key)).slice(0, KEY_ID_BYTES);
    const prefix = `— ${name} `;
    const signed = note
      .slice(body.length)
      .split("\n")
      .filter((line) => line.startsWith(prefix))
      .map((line) => fromBase64(line.slice(prefix.length)))
      .filter((signature) => equalBytes(signature.slice(0, KEY_ID_BYTES), keyId))
      .some((signature) =>
        ed25519.verify(signature.slice(KEY_ID_BYTES), utf8ToBytes(body), key.slice(1)),
      );
    if (key[0] !== ED25519 || !signed) return undefined;
    return { origin, size: Number(size), root: fromBase64(root) };
  } catch {
    // It is not base64, or not the length of a key or a signature.
    return undefined;
  }
}

function join(left: Uint8Array, right: Uint8Array): Uint8Array {
  return sha256(concatBytes(INNER_NODE, left, right));
}

/** Whether the later log starts with every event of the earlier one (RFC 9162, 2.1.4.2). */
export function extendsLog(earlier: Checkpoint, later: Checkpoint, proof: Uint8Array[]): boolean {
  if (earlier.size >= later.size) {
    return earlier.size === later.size && equalBytes(earlier.root, later.root);
  }
  const isFullTree = (earlier.size & (earlier.size - 1)) === 0;
  const [start, ...path] = isFullTree ? [earlier.root, ...proof] : proof;
  if (!start) return false;

  let node = earlier.size - 1;
  let lastNode = later.size - 1;
  const climb = (): void => {
    node >>= 1;
    lastNode >>= 1;
  };
  while (node % 2 === 1) climb();

  let earlierRoot = start;
  let laterRoot = start;
  for (const sibling of path) {
    if (lastNode === 0) return false;
    if (node % 2 === 1 || node === lastNode) {
      earlierRoot = join(sibling, earlierRoot);
      laterRoot = join(sibling, laterRoot);
      while (node !== 0 && node % 2 === 0) climb();
    } else {
      laterRoot = join(laterRoot, sibling);
    }
    climb();
  }
  return (
    lastNode === 0 && equalBytes(earlierRoot, earlier.root) && equalBytes(laterRoot, later.root)
  );
}
