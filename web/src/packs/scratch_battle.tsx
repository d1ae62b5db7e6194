// A battle that is never stored, in which to try a pack's actions and see their odds.
import { Dices, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { post } from "../api/client";
import { readStored, removeStored, writeStored } from "../api/storage";
import type { Action, ActionType, PackCheck, PackTrial, State } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { Entry } from "../battle/entry";
import { FieldInput, plainField } from "../battle/field_input";
import { UnitCard } from "../battle/unit_card";
import { Choices, hasChoices, WEAPON } from "../table/sheet/choices";
import { FieldList } from "../table/sheet/field_list";
import { isParty, type Stated, withoutBlanks } from "../table/verbs";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { capital } from "../ui/words";
import { Outcomes } from "../whatif/odds";
import { mistakesIn, TextEditor } from "./text_editor";
import { usePaused } from "./use_paused";

interface Props {
  /** As it last was without a mistake. */
  pack: PackCheck;
  outOfDate: boolean;
}

interface TryProps extends Props {
  trial: PackTrial;
  onRolled: (battle: string) => void;
}

const ACTIONS_SHOWN = 3;
const SEEDS = 2 ** 31;

/** The first unit, and the first of its enemies. */
function firstParties({ units }: State): Stated {
  const [first] = units;
  const enemy = units.find(({ side }) => side !== first?.side);
  return { unit: first?.id ?? "", target: enemy?.id ?? "" };
}

function actionOf(type: ActionType, stated: Stated): Action | undefined {
  if (type.facts.some(({ name, required }) => required && !stated[name])) return undefined;
  const own = [...type.facts, ...type.decisions].map(({ name }) => [name, stated[name] ?? ""]);
  return { ...withoutBlanks(Object.fromEntries(own) as Stated), do: type.name };
}

function TryAction({ pack, trial, onRolled }: TryProps): JSX.Element | null {
  const { state, battle } = trial;
  const verbs = pack.system.actions.filter(({ shared }) => !shared);
  const [verb, setVerb] = useState("");
  const [typed, setTyped] = useState<Stated>({});
  const task = useTask();
  const type = verbs.find(({ name }) => name === verb) ?? verbs[0];
  const stated = { ...firstParties(state), ...typed };
  const offer = trial.offers
    .find(({ unit }) => unit === stated.unit)
    ?.offers.find((each) => each.do === type?.name);
  const weapons = offer?.choices?.[WEAPON]?.map(({ value }) => value) ?? [];
  if (!weapons.includes(stated[WEAPON] ?? "")) stated[WEAPON] = weapons[0] ?? "";
  const request = { pack: pack.text, battle, action: type && actionOf(type, stated) };
  const asked = usePaused(JSON.stringify(request));
  const odds = useResource(
    async (signal) => {
      const body = JSON.parse(asked) as typeof request;
      return body.action ? (await post<PackTrial>("/pack-trial", body, { signal })).odds : null;
    },
    [asked],
  );
  if (!type) return null;

  const fields = [...type.facts, ...type.decisions.filter(({ family }) => !family)].filter(
    ({ name }) => !hasChoices(offer, name),
  );
  const usual = fields.filter(({ name, required }) => required || isParty(name));
  const others = fields.filter((field) => !usual.includes(field));
  const missing = type.facts.filter(({ name, required }) => required && !stated[name]);
  const form = { state, stated, onChange: setTyped };
  const roll = async (): Promise<void> => {
    const seed = Math.floor(Math.random() * SEEDS);
    onRolled((await post<PackTrial>("/pack-trial", { ...request, seed })).battle);
  };
  const error = odds.error ?? task.error;

  return (
    <>
      <h3 class="ruled">Try an action</h3>
      <FieldInput
        field={plainField("do", "Action", {
          kind: "choice",
          choices: verbs.map(({ name }) => name),
          required: true,
        })}
        value={type.name}
        onChange={setVerb}
      />
      <FieldList {...form} fields={usual} />
      <Choices {...form} type={type} offer={offer} />
      {others.length > 0 && (
        <details class="fold">
          <summary>Other facts</summary>
          <FieldList {...form} fields={others} />
        </details>
      )}
      {missing.length > 0 && (
        <p class="soft small">For the odds, give: {missing.map(({ label }) => label).join(", ")}</p>
      )}
      {error && <Notice tone="warn">{capital(error.message)}</Notice>}
      {odds.value && !odds.error && <Outcomes odds={odds.value} />}
      <div class="row">
        <Button icon={Dices} disabled={!request.action || task.busy} onClick={() => task.run(roll)}>
          Roll it
        </Button>
      </div>
    </>
  );
}

export function ScratchBattle(props: Props): JSX.Element {
  const { pack, outOfDate } = props;
  const { system } = pack;
  const key = `pack-scratch.${system.id}`;
  const [typed, setTyped] = useState(() => readStored<string | undefined>(key, undefined));
  const battle = usePaused(typed ?? pack.battle);
  const { value: trial, error } = useResource(
    (signal) => post<PackTrial>("/pack-trial", { pack: pack.text, battle }, { signal }),
    [pack.text, battle],
  );

  function change(text: string | undefined): void {
    setTyped(text);
    if (text === undefined) removeStored(key);
    else writeStored(key, text);
  }

  const own = (verb?: string): boolean =>
    system.actions.some(({ name, shared }) => name === verb && !shared);
  return (
    <section class="card stack tight" aria-label="Scratch battle">
      <h2>Scratch battle</h2>
      {outOfDate && (
        <Notice tone="warn">This uses the pack as it last was without a mistake.</Notice>
      )}
      {trial && (
        <>
          <div class="scratch-units">
            {trial.state.units.map((unit) => (
              <UnitCard key={unit.id} unit={unit} state={trial.state} system={system} />
            ))}
          </div>
          <TryAction {...props} trial={trial} onRolled={change} />
          {trial.actions
            .filter((action) => own(action.fields?.do))
            .slice(-ACTIONS_SHOWN)
            .reverse()
            .map((action) => (
              <Entry key={action.id} action={action} system={system} state={trial.state} />
            ))}
        </>
      )}
      <details class="fold" open={!!error || undefined}>
        <summary>Change the units, in notation</summary>
        <TextEditor
          label="The scratch battle"
          short
          text={typed ?? pack.battle}
          onChange={change}
          mistakes={mistakesIn(error)}
        />
      </details>
      {typed !== undefined && (
        <div class="row">
          <Button compact icon={RotateCcw} onClick={() => change(undefined)}>
            Start again
          </Button>
        </div>
      )}
    </section>
  );
}
