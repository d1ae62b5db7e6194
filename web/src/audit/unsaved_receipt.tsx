// The warning that a receipt exists only in this browser.
import { Download } from "lucide-preact";
import type { JSX } from "preact";

import { useWatched } from "../api/watched";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { BROWSERS_FORGET } from "../ui/words";
import { type Receipt, receiptChanges, saveReceipt, unsavedReceipt } from "./receipts";

/** By default it is about the branch's latest receipt. */
export function UnsavedReceipt(props: { base: string; receipt?: Receipt }): JSX.Element | null {
  useWatched(receiptChanges);
  const receipt = unsavedReceipt(props.base, props.receipt);
  if (!receipt) return null;
  return (
    <Notice tone="warn">
      Your latest receipt is only in this browser. {BROWSERS_FORGET}{" "}
      <Button compact icon={Download} onClick={() => saveReceipt(props.base, receipt)}>
        Save it as a file
      </Button>
    </Notice>
  );
}
