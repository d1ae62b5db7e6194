// Tells a campaign's game that an earlier one has changed under it.
import type { ComponentChildren, JSX } from "preact";

import { get, path } from "../api/client";
import type { Engagement, Membership, Reply } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource } from "../api/use_resource";
import { Notice } from "../ui/notice";

const PAUSE = 30_000;

type Told = Pick<Engagement, "notices" | "doubted_since">;

export function Changed({
  told,
  children,
}: {
  told: Told;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (told.notices.length === 0 && !told.doubted_since) return null;
  return (
    <Notice tone="warn">
      <strong>An earlier game has changed.</strong>{" "}
      {told.notices.join(" ") ||
        "The game before this one began with other forces than it now would."}{" "}
      Nothing here has been altered. {children}
    </Notice>
  );
}

export function PlaceInCampaign({
  game,
  member,
}: {
  game: string;
  member: Membership;
}): JSX.Element | null {
  const place = useResource(
    (signal) => get<Reply<"getPlaceInCampaign">>(path`/games/${game}/campaign`, { signal }),
    [game],
  );
  const campaign = place.value?.campaign;
  usePolling(place, PAUSE, !!campaign);
  if (!campaign) return null;
  const inClub = !!member.person || member.role === "owner";
  return (
    <div class="game-labels stack tight small">
      <p class="soft">
        Game {campaign.number} of{" "}
        {inClub ? <a href={path`#/season/${campaign.id}`}>{campaign.name}</a> : campaign.name}
      </p>
      <Changed told={campaign} />
    </div>
  );
}
