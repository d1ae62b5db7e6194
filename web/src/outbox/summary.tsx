// One account of how this device's entries landed, if that is not just as its scribe saw them.
import type { JSX } from "preact";

import { useWatched } from "../api/watched";
import type { GameScreenProps } from "../app/game_screen";
import { Button } from "../ui/button";
import { capital, counted, sentence } from "../ui/words";
import type { OutboxEntry } from "./entry";

function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(new Set(items));
}

function quoted(titles: string[]): string {
  return listed(titles.map((title) => `“${capital(title)}”`));
}

function sentencesOf(entries: OutboxEntry[], stillFlagged: string[]): string[] {
  const turns = entries.flatMap(({ news }) => news?.lateIn ?? []);
  const places = turns.map((turn) => (turn === 0 ? "the set-up" : `turn ${turn}`));
  const merged = entries.filter(({ news }) => news?.merged).map(({ title }) => title);
  const dropped = entries.filter(({ news }) => news?.dropped).map(({ title }) => title);
  const flagged = entries
    .flatMap(({ news }) => news?.flagged ?? [])
    .filter(({ id }) => stillFlagged.includes(id))
    .map(({ headline }) => headline);
  const they = turns.length === 1 ? "it was" : "they were";
  return [
    turns.length > 0 &&
      `Play had moved on. ${counted(turns.length, "entry", "entries")} went back to where ${they} played, in ${listed(places)}.`,
    merged.length > 0 && `Entered on another device too, and counted once: ${quoted(merged)}.`,
    dropped.length > 0 && `Not sent, since the other device’s entry stands: ${quoted(dropped)}.`,
    flagged.length > 0 && `Now different, and flagged for the umpire: ${quoted(flagged)}.`,
  ].filter((text) => text !== false);
}

/** The sentences of one outcome that another lacks. */
function onlyIn(outcome: string, other: string): string {
  const shared = new Set(other.split(". "));
  const own = outcome.split(". ").filter((each) => !shared.has(each));
  return own.join(". ");
}

function Difference(props: { title: string; server: string; device: string }): JSX.Element {
  const server = onlyIn(props.server, props.device);
  const device = onlyIn(props.device, props.server);
  return (
    <div>
      <p>
        <strong>The server’s result differs for {quoted([props.title])}.</strong>{" "}
        {server && `It ${device ? "has" : "adds"}: ${sentence(server)}`}
      </p>
      {device && (
        <p class="soft">
          {server ? "This" : "Only this"} device had: {sentence(device)}
        </p>
      )}
    </div>
  );
}

export function Summary({ screen }: { screen: GameScreenProps }): JSX.Element | null {
  const { outbox, state } = screen;
  const entries = useWatched(outbox.all).filter(({ news }) => news);
  if (entries.length === 0) return null;
  return (
    <section class="card stack tight" aria-label="How your entries landed">
      <div class="row">
        <h2 class="ruled grow">How your entries landed</h2>
        <Button compact onClick={() => outbox.dismissNews()}>
          OK
        </Button>
      </div>
      <div class="stack tight small" role="status">
        {sentencesOf(entries, state.flagged).map((text) => (
          <p key={text}>{text}</p>
        ))}
        {entries.map(
          ({ key, title, news, expected = "" }) =>
            news?.instead && (
              <Difference key={key} title={title} server={news.instead} device={expected} />
            ),
        )}
      </div>
    </section>
  );
}
