// Each side's units and fallen leaders, with every unit's history from game to game.
import { Medal } from "lucide-preact";
import type { JSX } from "preact";

import type { Campaign, Service, Veteran } from "../api/types";
import { Badge } from "../ui/notice";
import { counted, gameTitle, spaced } from "../ui/words";

function titleOf({ games }: Campaign, id: string): string {
  return gameTitle(games.find(({ game }) => game.id === id)?.game ?? { title: "" });
}

function describeService({
  began,
  lost,
  recovered,
  unrolled,
  faces,
  status,
  left,
}: Service): string {
  const parts = [
    `${began} fought and ${lost || "none"} fell`,
    status !== "good" && `ended ${spaced(status)}`,
    faces.length > 0 && `${recovered || "none"} recovered (rolled ${faces.join(", ")})`,
    unrolled > 0 && `${unrolled} still to roll for`,
    `${left || "none"} left`,
  ];
  return parts.filter(Boolean).join("; ");
}

function UnitRecord({ campaign, unit }: { campaign: Campaign; unit: Veteran }): JSX.Element {
  return (
    <details class="fold veteran">
      <summary>
        {unit.name}: {unit.figures > 0 ? counted(unit.figures, "figure") : "none left"}{" "}
        {unit.service
          .flatMap(({ honours }) => honours)
          .map((honour, index) => (
            <Badge key={index} tone="good" icon={Medal}>
              {honour}
            </Badge>
          ))}
      </summary>
      <ul class="plain small stack tight">
        {unit.service.map((part) => (
          <li key={part.game}>
            <b>{titleOf(campaign, part.game)}.</b> {describeService(part)}.
          </li>
        ))}
      </ul>
    </details>
  );
}

export function RollOfUnits({ campaign }: { campaign: Campaign }): JSX.Element {
  return (
    <>
      {campaign.sides.map(({ id, name }) => (
        <section key={id} class="stack tight" aria-label={name}>
          <h2 class="ruled">{name}</h2>
          <div class="card stack tight">
            {campaign.units
              .filter(({ side }) => side === id)
              .map((unit) => (
                <UnitRecord key={unit.id} campaign={campaign} unit={unit} />
              ))}
            {campaign.leaders
              .filter(({ side }) => side === id)
              .map((leader) => (
                <p key={leader.id} class="soft">
                  {leader.name}{" "}
                  {leader.fell_in ? `fell in ${titleOf(campaign, leader.fell_in)}.` : "leads them."}
                </p>
              ))}
          </div>
        </section>
      ))}
    </>
  );
}
