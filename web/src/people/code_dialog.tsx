// An invitation, as a QR code and as a link.
import type { JSX } from "preact";

import { get, post } from "../api/client";
import type { Reply } from "../api/types";
import { AddressPicker, useAddress, withOwnAddress } from "../moving/address_picker";
import { isLoopback, ownAddress } from "../moving/addresses";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { QrCode } from "./qr_code";

export interface Code {
  title: string;
  link: string;
  /** The server's addresses on the hall's network. */
  urls: string[];
}

/** Makes an invitation at that route. */
export async function makeCode(title: string, route: string, terms: object): Promise<Code> {
  const [{ link }, { urls }] = await Promise.all([
    post<{ link: string }>(route, terms),
    get<Reply<"listAddresses">>("/addresses"),
  ]);
  return { title, link, urls };
}

export function CodeDialog({ code, onClose }: { code: Code; onClose: () => void }): JSX.Element {
  const pick = useAddress(withOwnAddress(code.urls));
  const link = pick.address + code.link;
  return (
    <Dialog title={code.title} onClose={onClose}>
      <div class="stack">
        {isLoopback(ownAddress()) && code.urls.length === 0 && (
          <Notice tone="warn">
            Phones cannot reach this server yet. Start it with{" "}
            <code>adjutant serve --host 0.0.0.0</code>.
          </Notice>
        )}
        <QrCode text={link} label={`QR code: ${code.title}`} />
        <AddressPicker label="Address" pick={pick} />
        <label class="field">
          <span class="field-label">Or pass on this link</span>
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      </div>
    </Dialog>
  );
}
