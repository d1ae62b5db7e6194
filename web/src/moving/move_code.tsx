// The umpire's code that moves phones from the laptop's old address to its new one.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

import { get } from "../api/client";
import type { Reply } from "../api/types";
import { useResource } from "../api/use_resource";
import { QrCode } from "../people/qr_code";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { AddressPicker, useAddress, withOwnAddress } from "./address_picker";
import { readAddress, usedAddresses } from "./addresses";

function MoveCode({ urls }: { urls: string[] }): JSX.Element {
  // The server proves only the addresses that it knows to be its own.
  const pick = useAddress(urls);
  const gone = usedAddresses().filter((used) => !withOwnAddress(urls).includes(used));
  const [typed, setTyped] = useState(gone[0] ?? "");
  const old = readAddress(typed, pick.address);
  const list = useId();
  // It leads to the old address, whose page the phone has kept, and which alone can read its queue.
  const link = old && old !== pick.address && `${old}/join#to=${pick.address}`;
  return (
    <div class="stack">
      <p>Each phone scans this, and brings its unsent entries. Nobody joins again.</p>
      {link ? (
        <QrCode text={link} label="QR code: move to the new address" />
      ) : (
        <Notice>Give the old address, which is in any phone’s address bar.</Notice>
      )}
      <p>
        If a phone cannot open it, tap <strong>Offline</strong> at the top of its game, and type{" "}
        <strong>{pick.address}</strong>
      </p>
      <label class="field">
        <span class="field-label">Old address</span>
        <input
          inputMode="url"
          autocapitalize="off"
          list={list}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <datalist id={list}>
          {gone.map((url) => (
            <option key={url} value={url} />
          ))}
        </datalist>
      </label>
      <AddressPicker label="New address" pick={pick} />
      {link && (
        <label class="field">
          <span class="field-label">Or pass on this link</span>
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </div>
  );
}

function MoveCodeDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const found = useResource((signal) => get<Reply<"listAddresses">>("/addresses", { signal }), []);
  return (
    <Dialog title="Move phones to the new address" onClose={onClose}>
      <Loaded resource={found}>
        {({ urls }) =>
          urls.length > 0 ? (
            <MoveCode urls={urls} />
          ) : (
            <Notice tone="warn">
              The server has no address for phones. Put the laptop on the Wi-Fi, and start it with{" "}
              <code>adjutant serve --host 0.0.0.0</code>.
            </Notice>
          )
        }
      </Loaded>
    </Dialog>
  );
}

export function MoveCodeButton(): JSX.Element {
  const [shown, setShown] = useState(false);
  return (
    <div class="row">
      <Button compact onClick={() => setShown(true)}>
        The laptop’s address has changed
      </Button>
      {shown && <MoveCodeDialog onClose={() => setShown(false)} />}
    </div>
  );
}
