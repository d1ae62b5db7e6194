// Who did what and when, with filters that are kept in the address.
import { Dices, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, type Query } from "../api/client";
import type { Page } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { Button } from "../ui/button";
import { Badge, type Tone } from "../ui/notice";
import { Empty, Failed, Loaded } from "../ui/states";
import { capital, clock, day } from "../ui/words";
import { type Deed, DEED_KINDS } from "./types";

const PAGE = 100;
const FILTERS = ["person", "unit", "kind", "rerolls"];
const TONES: Partial<Record<Deed["kind"], Tone>> = {
  overruled: "warn",
  corrected: "warn",
  undid: "warn",
  disputed: "bad",
  forked: "info",
  supposed: "info",
  adopted: "warn",
  revealed: "info",
};

function filtersOf(query: URLSearchParams): Record<string, string> {
  return Object.fromEntries(FILTERS.map((name) => [name, query.get(name) ?? ""]));
}

function Filters({ game, branch, state, query }: GameScreenProps): JSX.Element {
  const filters = filtersOf(query);
  const set = (change: Query): void =>
    navigate(gameHref(game.id, branch, "audit", { ...filters, ...change }), { replace: true });
  return (
    <div class="trail-filters" role="search">
      <label class="field">
        <span class="field-label">Kind</span>
        <select value={filters.kind} onChange={(event) => set({ kind: event.currentTarget.value })}>
          <option value="">Everything</option>
          {DEED_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {capital(kind)}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span class="field-label">Unit</span>
        <select value={filters.unit} onChange={(event) => set({ unit: event.currentTarget.value })}>
          <option value="">Every unit</option>
          {state.units.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span class="field-label">Person</span>
        <input
          type="search"
          placeholder="Anyone"
          key={filters.person}
          defaultValue={filters.person}
          onChange={(event) => set({ person: event.currentTarget.value.trim() })}
        />
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={filters.rerolls === "true"}
          onChange={(event) => set({ rerolls: event.currentTarget.checked || undefined })}
        />
        Re-rolls only
      </label>
    </div>
  );
}

function DeedRow({ deed, game, branch }: GameScreenProps & { deed: Deed }): JSX.Element {
  return (
    <li class="deed">
      <span class="deed-position soft">{deed.position}</span>
      <span class="deed-marks">
        <Badge tone={TONES[deed.kind]}>{capital(deed.kind)}</Badge>
        {deed.rerolls.length > 0 && (
          <Badge tone="bad" icon={Dices}>
            Re-roll
          </Badge>
        )}
        {deed.undone && deed.kind !== "undid" && <Badge>Undone</Badge>}
      </span>
      <p class="deed-text">
        {deed.text}{" "}
        {deed.action && (
          <a href={gameHref(game.id, branch, "review", { at: deed.action })}>
            Review<span class="unseen"> {deed.action}</span>
          </a>
        )}
      </p>
      <time class="deed-time soft small" dateTime={deed.time}>
        {day(deed.time)}, {clock(deed.time)}
      </time>
    </li>
  );
}

/** One page of the trail, and those after it once they are asked for. */
function Deeds({ after, ...screen }: GameScreenProps & { after?: string }): JSX.Element {
  const { base, query, news } = screen;
  const [more, setMore] = useState(false);
  const page = useResource(
    (signal) =>
      get<Page<Deed>>(`${base}/audit`, {
        query: { ...filtersOf(query), after, limit: PAGE },
        signal,
      }),
    [base, after, more || news],
  );
  if (page.error) return <Failed error={page.error} retry={page.reload} />;
  return (
    <Loaded resource={page}>
      {({ items, next }) => (
        <>
          {items.length === 0 && !after && <Empty title="Nothing matches" icon={SearchX} />}
          <ol class="plain">
            {items.map((deed, index) => (
              <DeedRow key={index} deed={deed} {...screen} />
            ))}
          </ol>
          {next && more && <Deeds after={next} {...screen} />}
          {next && !more && <Button onClick={() => setMore(true)}>Show more</Button>}
        </>
      )}
    </Loaded>
  );
}

export function Trail(screen: GameScreenProps): JSX.Element {
  return (
    <section class="card trail" aria-label="The trail">
      <Filters {...screen} />
      <Deeds key={screen.query.toString()} {...screen} />
    </section>
  );
}
