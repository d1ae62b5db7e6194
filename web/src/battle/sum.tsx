// How an action's numbers were reached: each modifier, with its reason and its rule.
import type { JSX } from "preact";

import type { ActionRecord, Calculation, State, System } from "../api/types";
import { Badge } from "../ui/notice";
import { signed } from "../ui/words";
import { labelOf, typeOf } from "./names";

export function RuleId({ id, system }: { id: string; system: System }): JSX.Element | null {
  const text = system.rules.find((rule) => rule.id === id)?.text;
  return id ? (
    <span class="rule-id" title={text}>
      {id}
    </span>
  ) : null;
}

function Terms({ sum, system }: { sum: Calculation; system: System }): JSX.Element {
  if (sum.terms.length === 0) return <RuleId id={sum.rule} system={system} />;
  return (
    <>
      {sum.terms.map(({ value, reason, rule }, index) => (
        <span key={index} class="term">
          {sum.terms.length > 1 && <b>{index === 0 ? value : signed(value)} </b>}
          {reason} <RuleId id={rule || sum.rule} system={system} />{" "}
        </span>
      ))}
    </>
  );
}

export function Sum({
  action,
  system,
  state,
}: {
  action: ActionRecord;
  system: System;
  state?: State;
}): JSX.Element | null {
  if (action.calculations.length === 0) return null;
  const type = typeOf(system, action);
  return (
    <dl class="sum">
      {action.calculations.map((sum, index) => (
        <div key={index}>
          <dt>
            {labelOf(type?.calculations, sum.name, state)} <strong>{sum.value}</strong>
          </dt>
          <dd class={sum.terms.length > 1 ? "terms" : undefined}>
            {sum.overruled && (
              <Badge tone="warn">
                Overruled{sum.calculated !== null && `: the rules give ${sum.calculated}`}
              </Badge>
            )}{" "}
            <Terms sum={sum} system={system} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
