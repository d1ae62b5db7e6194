// The button that signs this browser out, once it has said what that will cost.
import { LogOut } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, post } from "../api/client";
import { signOut } from "../api/token";
import type { Membership } from "../api/types";
import { forgetKept } from "../offline/kept";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";

function wayBack(member?: Membership): string {
  if (member?.role === "owner") return "the owner’s token, or the link that the server prints";
  return member?.person ? "a link of your own from a deputy" : "a new code from each game’s umpire";
}

export function SignOut({ member }: { member?: Membership }): JSX.Element {
  const [asking, setAsking] = useState(false);

  async function leave(): Promise<void> {
    // The phone forgets its token even if the server cannot be told.
    if (member?.person) await post(path`/people/${member.person}/sign-out`, {}).catch(() => null);
    forgetKept();
    signOut();
  }

  return (
    <>
      <Button kind="quiet" icon={LogOut} label="Sign out" onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDialog
          title="Sign out?"
          verb="Yes, sign out"
          onConfirm={leave}
          onClose={() => setAsking(false)}
        >
          To come back you will need {wayBack(member)}. Entries that have not been sent stay on this
          device until then.
        </ConfirmDialog>
      )}
    </>
  );
}
