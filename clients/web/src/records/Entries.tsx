import type { BoardEntry } from "dicewright/client";
import { useEffect, useRef } from "preact/hooks";
import { useAttempt } from "../parts/attempt";
import { Notice } from "../parts/Notice";
import { count, visible } from "../words";
import type { Listing } from "./listing";

interface Props {
  listing: Listing;
  addressOf(user: string): string;
  /** Called as the reader goes to that user's record. */
  leave(user: string): void;
}

export function Entries({ listing, ...links }: Props) {
  const { attempt, busy, trouble } = useAttempt();
  const run = (work: () => Promise<void>) => void attempt(work, () => {});
  useEffect(() => run(() => listing.fill()), []);
  const { find, at } = listing.place;
  const [entries, below] = [listing.entries.value, listing.below.value];
  const found = `${below ? "The first " : ""}${count(entries.length, "match", "matches")}.`;
  return (
    <>
      <p class="quiet" role="status">
        {!find && !entries.length && "Nobody has played yet."}
        {find && (busy ? "Searching…" : entries.length ? found : !below && "Nobody on this board matches.")}
      </p>
      {listing.above.value && (
        <button type="button" aria-disabled={busy} onClick={() => run(listing.showEarlier)}>
          Show higher places
        </button>
      )}
      {entries.length > 0 && (
        <ol class="entries">
          {entries.map((entry) => (
            <Entry key={entry.user} entry={entry} isCurrent={entry.user === at} {...links} />
          ))}
        </ol>
      )}
      <Notice>{trouble.text.value}</Notice>
      {below && (
        <button type="button" aria-disabled={busy} onClick={() => run(listing.showLater)}>
          Show more
        </button>
      )}
    </>
  );
}

function Entry({
  entry,
  isCurrent,
  addressOf,
  leave,
}: Omit<Props, "listing"> & { entry: BoardEntry; isCurrent: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isCurrent) return;
    row.current?.querySelector("a")?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: "center" });
  }, []);
  const name = visible(entry.name) || entry.user;
  const worth = entry.by_app ? "played by the app: the moves are its word" : "played on a device";
  return (
    <li ref={row} aria-current={isCurrent || undefined}>
      <span class="rank">{entry.rank}</span>
      <span class="who">
        <bdi>{name}</bdi>
        <small>
          {count(entry.games, "game")}
          {(entry.session || !!entry.score) && ` · ${worth}`}
        </small>
      </span>
      <strong>{entry.score ?? <small>no score</small>}</strong>
      {entry.session && (
        <a
          class="chip"
          href={`#/${addressOf(entry.user)}`}
          aria-label={`Check ${name}’s record`}
          onClick={() => leave(entry.user)}
        >
          Check
        </a>
      )}
    </li>
  );
}
