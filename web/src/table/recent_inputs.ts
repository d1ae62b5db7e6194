// What this device remembers of a game, to save its scribe taps: the last verb and facts for each
// pair of units.
import { readStored, writeStored } from "../api/storage";
import type { ActionRecord, ActionType } from "../api/types";
import { asStated, isBetween, isParty, PRESET, type Stated } from "./verbs";

interface Remembered {
  verbs: Record<string, string>;
  facts: Record<string, Stated>;
}

function pairOf({ unit = "", target = "" }: Stated): string {
  return `${unit} ${target}`;
}

/**
 * A unit on its own seldom repeats its circumstances, so only what it must state is kept. But the
 * facts of an action that takes presets are the roll itself, and are no use in part.
 */
function worthKeeping(type: ActionType, stated: Stated): Stated {
  const all = !!stated.target || type.facts.some(({ name }) => name === PRESET);
  const kept = type.facts.filter(
    ({ name, kind, required }) => !isParty(name) && kind !== "units" && (all || required),
  );
  return Object.fromEntries(
    kept.flatMap(({ name }) => (stated[name] ? [[name, stated[name]]] : [])),
  );
}

export class RecentInputs {
  private readonly key: string;

  /** `recent` actions supply the facts for a pair that only another device has logged. */
  constructor(
    game: string,
    readonly recent: ActionRecord[],
  ) {
    this.key = `habits.${game}`;
  }

  lastVerb(unit: string, target: string): string | undefined {
    return this.read().verbs[pairOf({ unit, target })] ?? this.actions(unit, target).at(-1)?.do;
  }

  lastFacts(type: ActionType, parties: Stated): Stated | undefined {
    if (type.shared || !parties.unit) return undefined;
    const own = this.read().facts[`${type.name} ${pairOf(parties)}`];
    const actions = this.actions(parties.unit, parties.target ?? "");
    const other = actions.filter((fields) => fields.do === type.name).at(-1);
    return own ?? (other && worthKeeping(type, asStated(other)));
  }

  note(type: ActionType, stated: Stated): void {
    if (type.shared) return;
    const all = this.read();
    all.facts[`${type.name} ${pairOf(stated)}`] = worthKeeping(type, stated);
    if (stated.target) all.verbs[pairOf(stated)] = type.name;
    writeStored(this.key, all);
  }

  private actions(unit: string, target: string) {
    return this.recent
      .filter((action) => isBetween(action, unit, target))
      .map((action) => action.fields);
  }

  private read(): Remembered {
    return readStored<Remembered>(this.key, { verbs: {}, facts: {} });
  }
}
