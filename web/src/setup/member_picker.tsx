// Picking the club's members for a game.
import type { JSX } from "preact";

import { getAll, path, send } from "../api/client";
import type { Member, Person } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Notice } from "../ui/notice";

interface Props {
  screen: GameScreenProps;
  /** Those who are in the game now. */
  present: Member[];
  onPicked: () => void;
}

export function MemberPicker({ screen, present, onPicked }: Props): JSX.Element | null {
  const { game, state, member } = screen;
  const people = useResource((signal) => getAll<Person>("/people", { signal }), []).value ?? [];
  const task = useTask();
  const current = people.filter(({ removed }) => !removed);
  if (current.length === 0) return null;

  const placeOf = (person: Person): Member | undefined =>
    present.find(({ id }) => id === person.id);

  /** Turns a side, or with none the umpire's role, on or off. */
  function toggle(person: Person, chosen?: string): void {
    const place = placeOf(person);
    const side = place?.side === chosen ? undefined : (chosen ?? place?.side);
    const umpired = place?.role === "umpire";
    // Whoever is picking goes on umpiring, or they could not finish setting up.
    const umpires = person.id === member.person || (chosen ? umpired : !umpired);
    const role = umpires ? "umpire" : side ? "player" : "spectator";
    const route = path`/games/${game.id}/members/${person.id}`;
    task.run(() => send("PUT", route, { role, side }).then(onPicked));
  }

  const groups = [...state.sides, { id: undefined, name: "Umpire" }];
  return (
    <section class="stack tight">
      <h2 class="ruled">Pick members</h2>
      {groups.map(({ id: side, name }) => (
        <div key={side ?? ""} class="field" role="group" aria-label={name}>
          <span class="field-label">{name}</span>
          <div class="chips">
            {current.map((person) => {
              const place = placeOf(person);
              return (
                <button
                  key={person.id}
                  type="button"
                  class="chip"
                  aria-pressed={side ? place?.side === side : place?.role === "umpire"}
                  onClick={() => toggle(person, side)}
                >
                  {person.name}
                </button>
              );
            })}
          </div>
        </div>
      ))}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </section>
  );
}
