// The club's campaigns, and its league table.
import "./season.css";

import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path } from "../api/client";
import type { CampaignSummary, Membership } from "../api/types";
import { useResource } from "../api/use_resource";
import { runsClub } from "../app/game_screen";
import { navigate } from "../app/router";
import { Button } from "../ui/button";
import { Badge } from "../ui/notice";
import { Loaded } from "../ui/states";
import { counted } from "../ui/words";
import { CampaignDialog } from "./campaign_dialog";
import { LeagueTable } from "./league_table";

function Campaigns({ campaigns }: { campaigns: CampaignSummary[] }): JSX.Element {
  if (campaigns.length === 0) {
    return (
      <p class="soft">A campaign links games, and carries their survivors from one to the next.</p>
    );
  }
  return (
    <ul class="plain card stack tight">
      {campaigns.map(({ id, name, generated, game_ids: games }) => (
        <li key={id} class="row">
          <a href={path`#/season/${id}`}>
            <strong>{name}</strong>
          </a>
          <span class="soft small">{counted(games.length, "game")}</span>
          {generated && <Badge tone="info">Generated: nobody played it</Badge>}
        </li>
      ))}
    </ul>
  );
}

export function SeasonScreen({ member }: { member: Membership }): JSX.Element {
  const all = useResource((signal) => getAll<CampaignSummary>("/campaigns", { signal }), []);
  const [starting, setStarting] = useState(false);
  return (
    <div class="page stack">
      <h1>The season</h1>
      <h2 class="ruled">Campaigns</h2>
      <Loaded resource={all}>{(campaigns) => <Campaigns campaigns={campaigns} />}</Loaded>
      {runsClub(member) && (
        <div class="row">
          <Button icon={Plus} onClick={() => setStarting(true)}>
            New campaign
          </Button>
        </div>
      )}
      <h2 class="ruled">League</h2>
      <LeagueTable member={member} />
      {starting && (
        <CampaignDialog
          onSaved={({ id }) => navigate(path`#/season/${id}`)}
          onClose={() => setStarting(false)}
        />
      )}
    </div>
  );
}
