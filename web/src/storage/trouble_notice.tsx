// Says on every screen that the server cannot save, or that its data is damaged.
import "./storage.css";

import type { JSX } from "preact";

import { useWatched } from "../api/watched";
import { Notice } from "../ui/notice";
import { trouble } from "./health";

/** In a game it is folded, to leave room for the table. */
export function TroubleNotice({ folded }: { folded: boolean }): JSX.Element | null {
  const health = useWatched(trouble);
  if (!health) return null;
  return (
    <section class="storage-trouble" aria-label="The server’s storage">
      <Notice tone="bad">
        <details open={!folded}>
          <summary>
            {health.writable
              ? "Some of the club’s data is damaged. Games that it does not touch can go on."
              : "The server cannot save. Entries at the table wait on this device."}
          </summary>
          <p>{health.detail}</p>
          {health.command && (
            <p>
              To mend it, whoever looks after the server stops it and runs{" "}
              <code>{health.command}</code>
            </p>
          )}
        </details>
      </Notice>
    </section>
  );
}
