// The after-action report, to read and print, and the game as files.
import { Download, Printer } from "lucide-preact";
import type { JSX, RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { path, request } from "../api/client";
import type { Game } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { download, fileName } from "./files";

interface Props {
  game: Game;
  branch: string;
  onClose: () => void;
}

const FILES = [
  { label: "Report", route: "report", format: "html", ending: "html" },
  { label: "Markdown", route: "report", format: "markdown", ending: "md" },
  { label: "Notation", route: "export", format: "battle", ending: "battle" },
  { label: "Spreadsheet", route: "export", format: "csv", ending: "csv" },
  { label: "Archive", route: "export", format: "archive", ending: "adjutant" },
];
const STYLE = /<style>([^]*?)<\/style>/;

/**
 * Draws the report in a frame that may run no script. The content security policy allows no inline
 * style, so the report's own sheet is lifted out and adopted.
 */
function Sheet({
  html,
  frame,
}: {
  html: string;
  frame: RefObject<HTMLIFrameElement>;
}): JSX.Element {
  useEffect(() => {
    const view = frame.current?.contentWindow as (Window & typeof globalThis) | undefined;
    if (!view) return;
    const report = new DOMParser().parseFromString(html.replace(STYLE, ""), "text/html");
    for (const policy of report.querySelectorAll("meta[http-equiv]")) policy.remove();
    view.document.documentElement.replaceWith(report.documentElement);
    if (!("replaceSync" in CSSStyleSheet.prototype)) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(STYLE.exec(html)?.[1] ?? "");
    view.document.adoptedStyleSheets = [sheet];
  }, [html]);
  return (
    <iframe
      ref={frame}
      class="report-sheet"
      title="The after-action report"
      sandbox="allow-same-origin allow-modals"
    />
  );
}

export function ReportDialog({ game, branch, onClose }: Props): JSX.Element {
  const base = path`/games/${game.id}/branches/${branch}`;
  const frame = useRef<HTMLIFrameElement>(null);
  const saving = useTask();
  const report = useResource(
    async (signal) =>
      (await request("GET", `${base}/report`, { query: { format: "html" }, signal })).text(),
    [base],
  );
  return (
    <Dialog title="Report and export" wide onClose={onClose}>
      <div class="stack tight">
        <div class="row">
          <Button
            compact
            kind="primary"
            icon={Printer}
            disabled={!report.value}
            onClick={() => frame.current?.contentWindow?.print()}
          >
            Print
          </Button>
          {FILES.map(({ label, route, format, ending }) => (
            <Button
              key={label}
              compact
              icon={Download}
              disabled={saving.busy}
              onClick={() =>
                saving.run(() =>
                  download(`${fileName(game.title)}.${ending}`, `${base}/${route}`, { format }),
                )
              }
            >
              {label}
            </Button>
          ))}
        </div>
        {saving.error && <Notice tone="bad">{saving.error.message}</Notice>}
        <Loaded resource={report}>{(html) => <Sheet html={html} frame={frame} />}</Loaded>
      </div>
    </Dialog>
  );
}
