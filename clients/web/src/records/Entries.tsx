import type { BoardEntry } from "dicewright/client";
import { useEffect, useRef } from "preact/hooks";
import { useAttempt } from "../parts/attempt";
import { Notice } from "../parts/Notice";
import { count, visible } from "../words";
import type { Listing } from "./listing";

interface Props {
  listing: Listing;
  /** The reader's own entry, if they may have one. */
  own?: string;
  addressOf(user: string): string;
  /** Called as the reader goes to that user's record. */
  leave(user: string): void;
}

export function Entries({ listing, own, ...links }: Props) {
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
            <Entry key={entry.user} entry={entry} isCurrent={entry.user === at} isOwn={entry.user === own} {...links} />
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
  isOwn,
  addressOf,
  leave,
}: Omit<Props, "listing" | "own"> & { entry: BoardEntry; isCurrent: boolean; isOwn: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isCurrent) return;
    row.current?.querySelector("a")?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: "center" });
  }, []);
  const name = visible(entry.name) || entry.user;
  const worth = entry.by_app ? "played by the app: the moves are its word" : "played on a device";
  return (
    <li ref={row} aria-current={isCurrent || isOwn || undefined}>
      <span class="rank">{entry.rank}</span>
      <span class="who">
        <bdi>{name}</bdi>
        <small>
          {isOwn && "you · "}
          {count(entry.games, "game")}
          {entry.provisional && " · provisional"}
          {(entry.session || !!entry.score || entry.by_app) && ` · ${worth}`}
        </small>
      </span>
      <strong>{entry.rating ?? entry.score ?? <small>no score</small>}</strong>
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
