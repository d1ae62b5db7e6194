// Every verb that a unit, or the game as a whole, can be given.
import type { ComponentChildren, JSX } from "preact";

import type { ActionType, Offer } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { labelOf, unitName } from "../battle/names";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { spaced } from "../ui/words";
import { partiesOf, type UnitOffers } from "./offers";
import type { EntryDialog } from "./open_dialog";
import { gameVerbs, unitVerbs, withoutAdvice } from "./verbs";

interface Props {
  screen: GameScreenProps;
  unit?: string;
  offers: UnitOffers;
  open: (dialog: EntryDialog) => void;
  onClose: () => void;
  /** Shown above the verbs. */
  children?: ComponentChildren;
}

function Group(props: {
  title: string;
  verbs: ActionType[];
  onVerb: (verb: string) => void;
}): JSX.Element | null {
  const { title, verbs, onVerb } = props;
  if (verbs.length === 0) return null;
  return (
    <section class="stack tight">
      <h3 class="ruled">{title}</h3>
      <div class="choices">
        {verbs.map(({ name, label }) => (
          <Button key={name} onClick={() => onVerb(name)}>
            {label}
          </Button>
        ))}
      </div>
    </section>
  );
}

export function VerbsDialog(props: Props): JSX.Element {
  const { screen, unit, offers, open, onClose } = props;
  const { system, state } = screen;
  const offered = unit ? offers.of(unit) : [];
  const offerOf = (verb: string): Offer | undefined => offered.find((offer) => offer.do === verb);
  const onVerb = (verb: string): void =>
    open({ kind: "action", request: { verb, stated: unit ? partiesOf(unit, offerOf(verb)) : {} } });
  const verbs = unit ? unitVerbs(screen) : gameVerbs(screen);
  const own = verbs.filter(({ shared }) => !shared);
  const ranked = offered.flatMap((offer) => own.filter(({ name }) => name === offer.do));
  const traits = Object.entries(state.units.find(({ id }) => id === unit)?.traits ?? {});
  return (
    <Dialog title={unit ? unitName(state, unit) : "Other actions"} onClose={onClose}>
      <div class="stack">
        {props.children}
        {traits.length > 0 && (
          <p class="soft small">
            {traits
              .map(
                ([name, value]) =>
                  `${withoutAdvice(labelOf(system.traits, name))}: ${spaced(String(value))}`,
              )
              .join(" · ")}
          </p>
        )}
        <Group title={system.label} verbs={unit ? ranked : own} onVerb={onVerb} />
        <Group
          title={unit ? "On the table" : "The game"}
          verbs={verbs.filter(({ shared }) => shared)}
          onVerb={onVerb}
        />
        {unit && (
          <Group
            title="Not by the rules, just now"
            verbs={own.filter(({ name }) => !offerOf(name))}
            onVerb={onVerb}
          />
        )}
      </div>
    </Dialog>
  );
}
