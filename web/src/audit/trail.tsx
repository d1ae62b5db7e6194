// Who did what and when, with filters that are kept in the address.
import { Dices, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, type Query } from "../api/client";
import type { AuditEntry, Page } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { Button } from "../ui/button";
import { Badge, type Tone } from "../ui/notice";
import { Empty, Failed, Loaded } from "../ui/states";
import { capital, clock, day } from "../ui/words";

const PAGE = 100;
const FILTERS = ["person", "unit", "kind", "rerolls"];
/** Every kind of entry, in the order that the filter lists them. */
const TONES: Record<AuditEntry["kind"], Tone> = {
  opened: "plain",
  entered: "plain",
  answered: "plain",
  overruled: "warn",
  corrected: "warn",
  inserted: "warn",
  moved: "warn",
  undid: "warn",
  restored: "warn",
  disputed: "bad",
  forked: "info",
  supposed: "info",
  adopted: "warn",
  revealed: "info",
  joined: "info",
  removed: "warn",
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
          {Object.keys(TONES).map((kind) => (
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

function EntryRow({ entry, game, branch }: GameScreenProps & { entry: AuditEntry }): JSX.Element {
  return (
    <li class="trail-entry">
      <span class="trail-entry-position soft">
        {entry.kind !== "joined" && entry.kind !== "removed" && entry.position}
      </span>
      <span class="trail-entry-marks">
        <Badge tone={TONES[entry.kind]}>{capital(entry.kind)}</Badge>
        {entry.rerolls.length > 0 && (
          <Badge tone="bad" icon={Dices}>
            Re-roll
          </Badge>
        )}
        {entry.undone && entry.kind !== "undid" && <Badge>Undone</Badge>}
      </span>
      <p class="trail-entry-text">
        {entry.text}{" "}
        {entry.action && (
          <a href={gameHref(game.id, branch, "review", { at: entry.action })}>
            Review<span class="unseen"> {entry.action}</span>
          </a>
        )}
      </p>
      <time class="trail-entry-time soft small" dateTime={entry.time}>
        {day(entry.time)}, {clock(entry.time)}
      </time>
    </li>
  );
}

/** One page of the trail, and those after it once they are asked for. */
function Entries({ after, ...screen }: GameScreenProps & { after?: string }): JSX.Element {
  const { base, query, head } = screen;
  const [more, setMore] = useState(false);
  const page = useResource(
    (signal) =>
      get<Page<AuditEntry>>(`${base}/audit`, {
        query: { ...filtersOf(query), after, limit: PAGE },
        signal,
      }),
    [base, after, more || head],
  );
  if (page.error) return <Failed error={page.error} retry={page.reload} />;
  return (
    <Loaded resource={page}>
      {({ items, next }) => (
        <>
          {items.length === 0 && !after && <Empty title="Nothing matches" icon={SearchX} />}
          <ol class="plain">
            {items.map((entry, index) => (
              <EntryRow key={index} entry={entry} {...screen} />
            ))}
          </ol>
          {next && more && <Entries after={next} {...screen} />}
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
      <Entries key={screen.query.toString()} {...screen} />
    </section>
  );
}
