// What this device remembers of a game, to save its scribe taps: the last facts for each pair of
// units, and the dice that each verb has asked for.
import { recall, remember } from "../api/storage";
import type { ActionType, Play, Prompt } from "../api/types";
import { asStated, isBetween, isParty, type Stated } from "./verbs";

interface Remembered {
  verbs: Record<string, string>;
  facts: Record<string, Stated>;
  prompts: Record<string, Prompt[]>;
}

function pairOf({ unit = "", target = "" }: Stated): string {
  return `${unit} ${target}`;
}

/** A unit on its own seldom repeats its circumstances, so only what it must state is kept. */
function worthKeeping(type: ActionType, stated: Stated): Stated {
  const kept = type.facts.filter(
    ({ name, required }) => !isParty(name) && (stated.target || required),
  );
  return Object.fromEntries(
    kept.flatMap(({ name }) => (stated[name] ? [[name, stated[name]]] : [])),
  );
}

export class Habits {
  private readonly key: string;

  /** `recent` plays stand in for a pair that only another device has logged. */
  constructor(
    game: string,
    private readonly recent: Play[],
  ) {
    this.key = `habits.${game}`;
  }

  lastVerb(unit: string, target: string): string | undefined {
    return this.read().verbs[pairOf({ unit, target })] ?? this.plays(unit, target).at(-1)?.do;
  }

  lastFacts(type: ActionType, parties: Stated): Stated | undefined {
    if (type.shared || !parties.unit) return undefined;
    const own = this.read().facts[`${type.name} ${pairOf(parties)}`];
    const plays = this.plays(parties.unit, parties.target ?? "");
    const other = plays.filter((fields) => fields.do === type.name).at(-1);
    return own ?? (other && worthKeeping(type, asStated(other)));
  }

  /** The rolls that the verb last asked of this unit, or else of any. */
  lastPrompts(type: ActionType, unit = ""): Prompt[] {
    const { prompts } = this.read();
    return prompts[`${type.name} ${unit}`] ?? prompts[type.name] ?? [];
  }

  note(type: ActionType, stated: Stated, asked: Prompt[]): void {
    if (type.shared) return;
    const all = this.read();
    all.facts[`${type.name} ${pairOf(stated)}`] = worthKeeping(type, stated);
    if (stated.target) all.verbs[pairOf(stated)] = type.name;
    if (asked.length > 0) {
      all.prompts[type.name] = asked;
      all.prompts[`${type.name} ${stated.unit ?? ""}`] = asked;
    }
    remember(this.key, all);
  }

  private plays(unit: string, target: string) {
    return this.recent.filter((play) => isBetween(play, unit, target)).map((play) => play.fields);
  }

  private read(): Remembered {
    return recall<Remembered>(this.key, { verbs: {}, facts: {}, prompts: {} });
  }
}
