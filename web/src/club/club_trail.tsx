// Who changed what of the club's, newest first.
import { SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, queryString } from "../api/client";
import type { ClubEvent, Page } from "../api/types";
import { useResource } from "../api/use_resource";
import { navigate } from "../app/router";
import { Button } from "../ui/button";
import { Choice } from "../ui/choice";
import { Empty, Loaded } from "../ui/states";
import { clock, day } from "../ui/words";

const PAGE_SIZE = 100;
const FEW_CHANGES = 3;
const KINDS: [string, string][] = [
  ["", "Everything"],
  ["people", "Members"],
  ["invitation", "Invitations"],
  ["joined", "Joining games"],
  ["removed", "Leaving games"],
  ["game", "Games"],
  ["chart", "Charts"],
  ["forces", "Forces"],
  ["pack", "Rule packs"],
  ["campaign", "Campaigns"],
  ["league", "The league"],
  ["photo", "Erased photos"],
  ["site", "The site"],
];

/** A sheet changes many cells at once, and the trail names each. */
function Changes({ text }: { text: string }): JSX.Element {
  const [first, ...rest] = text.split(/; (?=changed )/);
  if (rest.length < FEW_CHANGES) return <>{text}</>;
  return (
    <details>
      <summary>
        {first}, and {rest.length} more
      </summary>
      <ul>
        {rest.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
    </details>
  );
}

/** One page, and those after it once they are asked for. */
function Events({ kind, after }: { kind: string; after?: string }): JSX.Element {
  const [more, setMore] = useState(false);
  const page = useResource(
    (signal) =>
      get<Page<ClubEvent>>("/club/trail", { query: { kind, after, limit: PAGE_SIZE }, signal }),
    [kind, after],
  );
  return (
    <Loaded resource={page}>
      {({ items, next }) => (
        <>
          {items.length === 0 && <Empty title="Nothing has been changed" icon={SearchX} />}
          <ol class="plain rows">
            {items.map(({ position, text, time }) => (
              <li key={position}>
                <Changes text={text} />{" "}
                <time class="soft small" dateTime={time}>
                  {day(time)}, {clock(time)}
                </time>
              </li>
            ))}
          </ol>
          {next && more && <Events kind={kind} after={next} />}
          {next && !more && <Button onClick={() => setMore(true)}>Show older changes</Button>}
        </>
      )}
    </Loaded>
  );
}

export function ClubTrail({ query }: { query: URLSearchParams }): JSX.Element {
  const kind = query.get("kind") ?? "";
  return (
    <section class="card stack tight" aria-label="The club’s trail">
      <Choice
        label="Changes to"
        value={kind}
        options={KINDS}
        onChange={(chosen) =>
          navigate(`#/club/trail${queryString({ kind: chosen })}`, { replace: true })
        }
      />
      <Events key={kind} kind={kind} />
    </section>
  );
}
