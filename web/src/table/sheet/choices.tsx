// The values that the rules offer for a fact, such as a unit's weapons. One tap then states all
// that the weapon's profile does.
import type { JSX } from "preact";

import type { ActionType, Offer, State } from "../../api/types";
import { described } from "../../battle/names";
import { isParty, PRESET, withoutAdvice } from "../verbs";
import type { FormProps } from "./field_list";

export const WEAPON = "weapon";

/** With weapons on offer, the action needs one of them, and none of the facts that it gives. */
export function needingWeapon(type: ActionType, offer: Offer | undefined): ActionType {
  if (!offer?.choices?.[WEAPON]?.length) return type;
  const facts = type.facts.map((fact) => ({
    ...fact,
    required: fact.name === WEAPON || (fact.required && !offer.omit.includes(fact.name)),
  }));
  return { ...type, facts };
}

/** For an attack with something that the unit's list lacks, whose numbers are typed. */
export function withoutWeapons(offer: Offer): Offer {
  if (!offer.choices?.[WEAPON]?.length) return offer;
  const others = Object.entries(offer.choices).filter(([fact]) => fact !== WEAPON);
  return { ...offer, omit: [WEAPON], choices: Object.fromEntries(others) };
}

export function onlyWeapon(offer: Offer | undefined): Record<string, string> {
  const [first, second] = offer?.choices?.[WEAPON] ?? [];
  return first && !second ? { [WEAPON]: first.value } : {};
}

export function hasChoices(offer: Offer | undefined, fact: string): boolean {
  return !!offer?.choices?.[fact]?.length;
}

/** The lines of the two army lists, where the rules keep them for the players to read. */
function profiles(state: State, { unit, target, weapon }: FormProps["stated"]): string[] {
  const carried = state.units
    .find(({ id }) => id === unit)
    ?.weapons?.find(({ id }) => id === weapon);
  const enemy = state.units.find(({ id }) => id === target);
  return [
    carried?.values.profile && `${carried.name}: ${carried.values.profile}`,
    carried && enemy?.traits.profile && `${enemy.name}: ${enemy.traits.profile}`,
  ].filter((line): line is string => !!line);
}

interface Props extends FormProps {
  type: ActionType;
  offer?: Offer;
  /** Leaves out those that were not chosen, to make room for the dice. */
  settled?: boolean;
  onOtherWeapon?: () => void;
}

export function Choices(props: Props): JSX.Element {
  const { type, offer, state, stated, onChange, settled, onOtherWeapon } = props;
  const facts = type.facts.filter(({ name }) => hasChoices(offer, name));

  // What was typed or remembered would otherwise overrule the preset, unnoticed.
  function choose(name: string, value: string): void {
    const kept = Object.entries(stated).filter(
      ([fact]) => name !== PRESET || isParty(fact) || !described(type.facts, fact),
    );
    onChange({ ...Object.fromEntries(kept), [name]: value });
  }

  return (
    <>
      {facts.map(({ name, label, required }) => (
        <div key={name} class="field" role="group" aria-label={withoutAdvice(label)}>
          {!settled && <span class="field-label">{withoutAdvice(label)}</span>}
          <div class="chips">
            {offer?.choices?.[name]
              ?.filter(({ value }) => !settled || value === stated[name])
              .map(({ value, label: text }) => (
                <button
                  key={value}
                  type="button"
                  class="chip"
                  aria-pressed={value === stated[name]}
                  onClick={() => choose(name, value === stated[name] && !required ? "" : value)}
                >
                  {text}
                </button>
              ))}
            {name === WEAPON && onOtherWeapon && !settled && (
              <button type="button" class="chip" onClick={onOtherWeapon}>
                Something else…
              </button>
            )}
          </div>
        </div>
      ))}
      {!settled &&
        profiles(state, stated).map((line) => (
          <p key={line} class="soft small">
            {line}
          </p>
        ))}
    </>
  );
}
