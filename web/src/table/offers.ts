// What the rules say that each unit can do now, best first. The last answer serves until there is
// another.
import { get } from "../api/client";
import type { ActionType, Offer, Offers } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { asStated, needsTarget, type Stated, takesTarget, unitVerbs } from "./verbs";

export interface UnitOffers {
  /** The action just after which they hold, if that is not the last. */
  at?: string;
  /** False until the rules have answered. */
  answered: boolean;
  of: (unit: string) => Offer[];
}

/** A scribe who has tapped a target waits no longer than this for the rules to choose the verb. */
const TARGET_TIMEOUT = 3000;

function plainOffer(type: ActionType): Offer {
  const targeted = takesTarget(type);
  return { do: type.name, due: false, timely: true, targeted, omit: [], known: {} };
}

/** Until the rules have answered, every verb of the system is offered. */
export function useOffers(screen: GameScreenProps, wanted: boolean, at?: string): UnitOffers {
  const { value } = useResource(
    async (signal) =>
      wanted ? get<Offers>(`${screen.base}/offers`, { query: { at }, signal }) : undefined,
    [wanted, at, screen.head, screen.connected],
  );
  const of = (unit: string): Offer[] =>
    value?.units.find((each) => each.unit === unit)?.offers ??
    unitVerbs(screen)
      .filter(({ shared }) => !shared)
      .map(plainOffer);
  return { at, answered: !!value, of };
}

/** Those for a unit, or for it and a target. Undefined while the latter are being fetched. */
export function useOffersFor(
  screen: GameScreenProps,
  offers: UnitOffers | undefined,
  { unit, target }: Stated,
): Offer[] | undefined {
  const asking = offers && unit && target && (screen.local || screen.connected);
  const { value, error, loading } = useResource(async (signal) => {
    const options = { query: { at: offers?.at, unit, target }, signal, timeout: TARGET_TIMEOUT };
    return asking ? get<Offers>(`${screen.base}/offers`, options) : undefined;
  }, []);
  if (!offers || !unit) return [];
  if (!target) return offers.of(unit);
  if (asking && loading && !error) return undefined;
  const exact = value?.units[0]?.offers ?? [];
  return exact.length > 0 ? exact : offers.of(unit).filter(({ targeted }) => targeted);
}

/** What a form for this offer starts with: the unit, and the enemy to whom it is owed. */
export function partiesOf(unit: string, offer: Offer | undefined): Stated {
  const { target } = asStated(offer?.known ?? {});
  return target ? { unit, target } : { unit };
}

/** Whether it can be begun without tapping a target. */
export function standsAlone(type: ActionType, offer: Offer | undefined): boolean {
  return !needsTarget(type) || offer?.known.target !== undefined;
}
