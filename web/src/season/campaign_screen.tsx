// One campaign: its games in order, what is left to do after each, and its units.
import { Dices, Link, Medal, Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, request, send } from "../api/client";
import type { Campaign, Engagement, Membership } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource, useTask } from "../api/use_resource";
import { runsClub } from "../app/game_screen";
import { navigate } from "../app/router";
import { GameRow } from "../games/game_row";
import { Button, LinkButton } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Badge, Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { gameTitle } from "../ui/words";
import { CampaignDialog, describeRecovery } from "./campaign_dialog";
import { Changed } from "./campaign_notices";
import {
  type DialogProps,
  HonourDialog,
  honoursIn,
  LinkDialog,
  linkPath,
  NextGameDialog,
  RecoveryDialog,
  unitsIn,
} from "./game_dialogs";
import { RollOfUnits } from "./roll_of_units";

type OpenDialog =
  | { kind: "settings" | "delete" | "link" | "next" }
  | { kind: "recovery" | "honour" | "unlink"; game: Engagement["game"] };

interface Props {
  campaign: Campaign;
  reload: () => void;
  /** Only for those who run the club. */
  open?: (dialog: OpenDialog) => void;
}

const PAUSE = 10_000;

function AfterGame({
  campaign,
  reload,
  open,
  engagement,
}: Props & { engagement: Engagement }): JSX.Element {
  const { game, notices } = engagement;
  const task = useTask();
  const change = (method: "POST" | "PUT", route: string, body: object): void =>
    task.run(() => send(method, linkPath(campaign, game.id) + route, body).then(reload));
  const units = unitsIn(campaign, game.id);
  const honours = honoursIn(campaign, game.id);
  return (
    <div class="season-part stack tight">
      <Changed told={engagement}>
        {open &&
          notices.length > 0 &&
          "To follow the change, correct the units in this game’s set-up."}
      </Changed>
      {honours.map((honour) => (
        <p key={`${honour.unit} ${honour.text}`} class="row small">
          <span class="grow">
            {units.find(({ id }) => id === honour.unit)?.name}: {honour.text}
          </span>
          {open && (
            <Button
              compact
              kind="quiet"
              icon={X}
              label={`Take back: ${honour.text}`}
              onClick={() =>
                change("PUT", "/honours", { honours: honours.filter((other) => other !== honour) })
              }
            />
          )}
        </p>
      ))}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      {open && (
        <div class="row">
          {notices.length > 0 && (
            <Button compact onClick={() => change("POST", "/accept", {})}>
              Let it stand
            </Button>
          )}
          {units.some(({ part }) => part.unrolled > 0) && (
            <Button compact icon={Dices} onClick={() => open({ kind: "recovery", game })}>
              Roll for casualties
            </Button>
          )}
          <Button compact icon={Medal} onClick={() => open({ kind: "honour", game })}>
            Give an honour
          </Button>
          <Button compact kind="quiet" onClick={() => open({ kind: "unlink", game })}>
            Take out
          </Button>
        </div>
      )}
    </div>
  );
}

function Onward({ campaign, open }: Required<Props>): JSX.Element {
  const last = campaign.games.at(-1)?.game;
  return (
    <div class="row">
      {last?.ended && (
        <Button kind="primary" icon={Plus} onClick={() => open({ kind: "next" })}>
          Start the next game
        </Button>
      )}
      <Button
        kind={last ? undefined : "primary"}
        icon={Link}
        onClick={() => open({ kind: "link" })}
      >
        Link a game
      </Button>
      {!last && <LinkButton href="#/new">Set up a game first</LinkButton>}
      {last && !last.ended && (
        <p class="soft small">The next game can start once this one has ended.</p>
      )}
    </div>
  );
}

function Opened({ dialog, ...props }: DialogProps & { dialog: OpenDialog }): JSX.Element {
  const { campaign, onSaved, onClose } = props;
  switch (dialog.kind) {
    case "settings":
      return <CampaignDialog {...props} />;
    case "link":
      return <LinkDialog {...props} />;
    case "next":
      return <NextGameDialog {...props} />;
    case "recovery":
      return <RecoveryDialog {...props} game={dialog.game.id} />;
    case "honour":
      return <HonourDialog {...props} game={dialog.game.id} />;
    case "unlink":
      return (
        <ConfirmDialog
          title={`Take “${gameTitle(dialog.game)}” out?`}
          verb="Yes, take it out"
          onConfirm={() => request("DELETE", linkPath(campaign, dialog.game.id)).then(onSaved)}
          onClose={onClose}
        >
          The game stays in the club, but its honours and recovery dice are dropped.
        </ConfirmDialog>
      );
    case "delete":
      return (
        <ConfirmDialog
          title={`Delete “${campaign.name}”?`}
          verb="Yes, delete it"
          onConfirm={() =>
            request("DELETE", path`/campaigns/${campaign.id}`).then(() => navigate("#/season"))
          }
          onClose={onClose}
        >
          Its games stay in the club, but its honours and recovery dice are dropped.
        </ConfirmDialog>
      );
  }
}

function Shown(props: Props): JSX.Element {
  const { campaign, open } = props;
  return (
    <>
      <h1>{campaign.name}</h1>
      <p class="row">
        {campaign.generated && <Badge tone="info">Generated campaign: nobody played it</Badge>}
        <span class="soft">{describeRecovery(campaign.recovery)}</span>
      </p>
      {campaign.games.length > 0 && (
        <ol class="game-list plain card" aria-label="Games">
          {campaign.games.map((engagement) => (
            <li key={engagement.game.id} class="season-game">
              <GameRow game={engagement.game} />
              <AfterGame {...props} engagement={engagement} />
            </li>
          ))}
        </ol>
      )}
      {open && <Onward {...props} open={open} />}
      <RollOfUnits campaign={campaign} />
      {open && (
        <div class="row spread">
          <Button onClick={() => open({ kind: "settings" })}>Name, rule and site</Button>
          <Button kind="quiet" onClick={() => open({ kind: "delete" })}>
            Delete the campaign
          </Button>
        </div>
      )}
    </>
  );
}

export function CampaignScreen({ id, member }: { id: string; member: Membership }): JSX.Element {
  const loaded = useResource((signal) => get<Campaign>(path`/campaigns/${id}`, { signal }), [id]);
  const [dialog, setDialog] = useState<OpenDialog>();
  usePolling(loaded, PAUSE, true);
  return (
    <Loaded resource={loaded}>
      {(campaign) => (
        <div class="page stack">
          <Shown
            campaign={campaign}
            reload={loaded.reload}
            open={runsClub(member) ? setDialog : undefined}
          />
          {dialog && (
            <Opened
              dialog={dialog}
              campaign={campaign}
              onSaved={loaded.reload}
              onClose={() => setDialog(undefined)}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
