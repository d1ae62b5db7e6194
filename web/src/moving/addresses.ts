// A server's addresses, such as http://192.168.1.20:1777 or https://club.example/adjutant.
import { readStored, writeStored } from "../api/storage";

const USED = "used-addresses";
const MOST_USED = 8;

function withoutSlash(url: URL): string {
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** The one by which this page came. */
export function ownAddress(): string {
  return withoutSlash(new URL(".", location.href));
}

export function isLoopback(address: string): boolean {
  return /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/.test(address);
}

/** As a person types one, or pastes any link to it. A bare host has the scheme and port of `like`. */
export function readAddress(typed: string, like = ownAddress()): string | undefined {
  const text = typed.trim().replace(/(\/join)?(#.*)?$/, "");
  const { protocol, port } = new URL(like);
  try {
    const whole = text.includes("://");
    const url = new URL(whole ? text : `${protocol}//${text}`);
    if (!whole && !/:\d+(\/|$)/.test(text)) url.port = port;
    return /^https?:$/.test(url.protocol) ? withoutSlash(url) : undefined;
  } catch {
    return undefined;
  }
}

/** Those at which this browser has shown codes, or has been itself. The latest is first. */
export function usedAddresses(): string[] {
  return readStored<string[]>(USED, []);
}

export function noteUsed(address: string): void {
  if (isLoopback(address)) return;
  writeStored(USED, [...new Set([address, ...usedAddresses()])].slice(0, MOST_USED));
}
