// What a deputy does between a campaign's games: link one, roll for its casualties, give an honour,
// and start the next.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, send } from "../api/client";
import type { Campaign, Game, Page, Service, Veteran } from "../api/types";
import { useResource } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { FieldInput, plainField } from "../battle/field_input";
import { Choice } from "../ui/choice";
import { FormDialog } from "../ui/form_dialog";
import { Loaded } from "../ui/states";
import { counted, gameTitle } from "../ui/words";
import { describeRecovery } from "./campaign_dialog";
import { DayField } from "./fields";

export interface DialogProps {
  campaign: Campaign;
  onSaved: () => void;
  onClose: () => void;
}

const GAMES_OFFERED = 50;

export function linkPath(campaign: Campaign, game: string): string {
  return path`/campaigns/${campaign.id}/games/${game}`;
}

/** Two sides may field units of one name, as when both bring the same army list. */
function distinctName({ units, sides }: Campaign, { name, side }: Veteran): string {
  const shared = units.some((other) => other.name === name && other.side !== side);
  return shared ? `${name} (${sides.find(({ id }) => id === side)?.name ?? side})` : name;
}

/** The units that fought in a game, each with its part in it. */
export function unitsIn(campaign: Campaign, game: string): (Veteran & { part: Service })[] {
  return campaign.units.flatMap((unit) => {
    const part = unit.service.find((each) => each.game === game);
    return part ? [{ ...unit, name: distinctName(campaign, unit), part }] : [];
  });
}

export function honoursIn(campaign: Campaign, game: string): { unit: string; text: string }[] {
  return unitsIn(campaign, game).flatMap(({ id, part }) =>
    part.honours.map((text) => ({ unit: id, text })),
  );
}

const NOT_CHOSEN: [string, string] = ["", "Choose…"];

function gameOption(game: Game): [string, string] {
  return [game.id, [gameTitle(game), game.date].filter(Boolean).join(", ")];
}

export function LinkDialog({ campaign, onSaved, onClose }: DialogProps): JSX.Element {
  const [game, setGame] = useState("");
  const [words, setWords] = useState("");
  const found = useResource(
    (signal) => get<Page<Game>>("/games", { query: { q: words, limit: GAMES_OFFERED }, signal }),
    [words],
  );
  const system = campaign.games.at(-1)?.game.system;
  const fits = (one: Game): boolean =>
    !campaign.game_ids.includes(one.id) && one.system === (system ?? one.system);
  return (
    <FormDialog
      title="Link a game"
      verb="Link it"
      disabled={!game}
      onSave={() => send("PUT", linkPath(campaign, game), {}).then(onSaved)}
      onClose={onClose}
    >
      <p>
        It goes after the others, with the forces that it has. Units are known from game to game by
        their short names.
      </p>
      <FieldInput field={plainField("q", "Search")} value={words} onChange={setWords} />
      <Loaded resource={found}>
        {({ items }) => (
          <Choice
            label="Game"
            options={[NOT_CHOSEN, ...items.filter(fits).map(gameOption)]}
            value={game}
            onChange={setGame}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}

/** "4 6 1", "4,6,1" or, on a die of fewer than ten sides, "461". */
function facesIn(typed: string, sides: number): number[] {
  return (typed.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
}

export function RecoveryDialog({
  campaign,
  game,
  onSaved,
  onClose,
}: DialogProps & { game: string }): JSX.Element {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const units = unitsIn(campaign, game).filter(({ part }) => part.unrolled > 0);
  const rolls = units
    .map(({ id }) => ({ unit: id, faces: facesIn(typed[id] ?? "", campaign.recovery.die) }))
    .filter(({ faces }) => faces.length > 0);
  return (
    <FormDialog
      title="Roll for the casualties"
      verb={rolls.length > 0 ? "Record these dice" : "Let the server roll"}
      onSave={() => send("POST", `${linkPath(campaign, game)}/recovery`, { rolls }).then(onSaved)}
      onClose={onClose}
    >
      <p>
        {describeRecovery(campaign.recovery)} Type the faces that you roll, or leave them to the
        server. They cannot be rolled again.
      </p>
      {units.map(({ id, name, part }) => (
        <label key={id} class="field">
          <span class="field-label">
            {name}: {counted(part.unrolled, "die", "dice")}
          </span>
          <input
            inputMode={campaign.recovery.die < 10 ? "numeric" : "text"}
            autocomplete="off"
            value={typed[id] ?? ""}
            onInput={(event) => setTyped({ ...typed, [id]: event.currentTarget.value })}
          />
        </label>
      ))}
    </FormDialog>
  );
}

export function HonourDialog({
  campaign,
  game,
  onSaved,
  onClose,
}: DialogProps & { game: string }): JSX.Element {
  const [unit, setUnit] = useState("");
  const [text, setText] = useState("");

  async function save(): Promise<void> {
    // Read afresh, so that an honour which another deputy has just given stands.
    const now = await get<Campaign>(path`/campaigns/${campaign.id}`);
    const others = honoursIn(now, game).filter(
      (one) => one.unit !== unit || one.text !== text.trim(),
    );
    await send("PUT", `${linkPath(campaign, game)}/honours`, {
      honours: [...others, { unit, text }],
    });
    onSaved();
  }

  return (
    <FormDialog
      title="Give an honour"
      verb="Give it"
      disabled={!unit}
      onSave={save}
      onClose={onClose}
    >
      <Choice
        label="Unit"
        options={[
          NOT_CHOSEN,
          ...unitsIn(campaign, game).map(({ id, name }): [string, string] => [id, name]),
        ]}
        value={unit}
        onChange={setUnit}
      />
      <FieldInput
        field={plainField("text", "Honour", { required: true, examples: ["Held the ford"] })}
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}

export function NextGameDialog({ campaign, onClose }: DialogProps): JSX.Element {
  const [title, setTitle] = useState("");
  const [date, setDate] = useState("");
  const unrolled = campaign.units.some(({ service }) => service.some((part) => part.unrolled > 0));

  async function start(): Promise<void> {
    const { games } = await send<Campaign>("POST", path`/campaigns/${campaign.id}/games`, {
      title,
      date,
    });
    const next = games.at(-1)?.game;
    if (next) navigate(gameHref(next.id, next.line, "setup"));
  }

  return (
    <FormDialog title="The next game" verb="Start it" onSave={start} onClose={onClose}>
      <p>
        It begins with the survivors, the same house rules and the same members. In its set-up you
        can add fresh units, or leave some at home.
        {unrolled && " The server first rolls for the casualties that have not been rolled for."}
      </p>
      <FieldInput
        field={plainField("title", "Title", {
          default: `${campaign.name}, game ${campaign.games.length + 1}`,
        })}
        value={title}
        onChange={setTitle}
      />
      <DayField label="Played on" value={date} onChange={setDate} />
    </FormDialog>
  );
}
