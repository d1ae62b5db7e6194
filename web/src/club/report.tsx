// The after-action report, to read and print, and the game as files.
import { Download, PenLine, Printer } from "lucide-preact";
import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { path, request } from "../api/client";
import type { Game, Presentation } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { edition, hasServer } from "../app/edition";
import { type GameScreenProps, mayUmpire, runsClub } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Button, LinkButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { download, fileName } from "./files";
import { Publish } from "./publish";
import { UmpiresWords } from "./umpires_words";

interface Props {
  game: Game;
  branch: string;
  /** Left out on the club’s own screen, which is a deputy’s and has no game open. */
  screen?: GameScreenProps;
  shown?: Presentation;
  onClose: () => void;
}

const FILES = [
  { label: "Report", route: "report", format: "html", ending: "html" },
  { label: "Replay", route: "report", format: "replay", ending: "replay.html" },
  { label: "Markdown", route: "report", format: "markdown", ending: "md" },
  { label: "Notation", route: "export", format: "battle", ending: "battle" },
  { label: "Spreadsheet", route: "export", format: "csv", ending: "csv" },
  { label: "Archive", route: "export", format: "archive", ending: "adjutant" },
].filter(({ format }) => (format === "archive" ? hasServer : format !== edition));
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

export function ReportDialog({ game, branch, screen, shown, onClose }: Props): JSX.Element {
  const base = path`/games/${game.id}/branches/${branch}`;
  const frame = useRef<HTMLIFrameElement>(null);
  const saving = useTask();
  const [writing, setWriting] = useState(false);
  const [brief, setBrief] = useState(false);
  // Play may go on while the report is read, and only these are worth losing one’s place for.
  const written = [shown?.introduction, shown?.afterword].join("\n");
  const report = useResource(
    async (signal) => (await request("GET", `${base}/report`, { query: { brief }, signal })).text(),
    [base, brief, written],
  );
  if (screen && writing) {
    return (
      <Dialog title="The umpire’s words" wide onClose={() => setWriting(false)}>
        <UmpiresWords screen={screen} onDone={() => setWriting(false)} />
      </Dialog>
    );
  }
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
          {screen && mayUmpire(screen.member) && (
            <Button compact icon={PenLine} onClick={() => setWriting(true)}>
              Write
            </Button>
          )}
          {FILES.map(({ label, route, format, ending }) => (
            <Button
              key={label}
              compact
              icon={Download}
              disabled={saving.busy}
              onClick={() =>
                saving.run(() =>
                  download(
                    `${fileName(game.title)}.${ending}`,
                    `${base}/${route}`,
                    route === "report" ? { format, brief } : { format },
                  ),
                )
              }
            >
              {label}
            </Button>
          ))}
          <LinkButton compact icon={Printer} href={gameHref(game.id, branch, "paper")}>
            Roster and log sheet
          </LinkButton>
        </div>
        <div class="row">
          <label class="check">
            <input type="checkbox" checked={!brief} onChange={() => setBrief(!brief)} />
            <span>With the full log</span>
          </label>
          {hasServer && (!screen || runsClub(screen.member)) && <Publish game={game} />}
        </div>
        {saving.error && <Notice tone="bad">{saving.error.message}</Notice>}
        <Loaded resource={report}>{(html) => <Sheet html={html} frame={frame} />}</Loaded>
      </div>
    </Dialog>
  );
}
