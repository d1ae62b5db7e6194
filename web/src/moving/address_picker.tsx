// The choice of the address that goes in links and QR codes. This browser remembers it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { readStored, writeStored } from "../api/storage";
import { isLoopback, noteUsed, ownAddress } from "./addresses";

const CHOSEN = "chosen-address";

export interface AddressChoice {
  address: string;
  choices: string[];
  choose: (address: string) => void;
}

/** The one by which this device came is known to work, unless it is the server's own. */
export function withOwnAddress(urls: string[]): string[] {
  const own = isLoopback(ownAddress()) && urls.length > 0 ? [] : [ownAddress()];
  return [...new Set([...own, ...urls])];
}

/** There must be at least one to choose from. */
export function useAddress(choices: string[]): AddressChoice {
  const [chosen, setChosen] = useState(readStored(CHOSEN, ""));
  const address = choices.includes(chosen) ? chosen : (choices[0] ?? "");
  useEffect(() => noteUsed(address), [address]);

  function choose(wanted: string): void {
    writeStored(CHOSEN, wanted);
    setChosen(wanted);
  }
  return { address, choices, choose };
}

function isLocalName(address: string): boolean {
  return new URL(address).hostname.endsWith(".local");
}

export function AddressPicker({
  label,
  pick,
}: {
  label: string;
  pick: AddressChoice;
}): JSX.Element | null {
  const { address, choices, choose } = pick;
  if (choices.length < 2) return null;
  return (
    <div class="field">
      <label class="field">
        <span class="field-label">{label}</span>
        <select value={address} onChange={(event) => choose(event.currentTarget.value)}>
          {choices.map((url) => (
            <option key={url}>{url}</option>
          ))}
        </select>
      </label>
      {choices.some(isLocalName) && (
        <span class="field-hint">
          The .local name still works if the laptop’s address changes, but some phones and networks
          cannot find it.
        </span>
      )}
    </div>
  );
}
