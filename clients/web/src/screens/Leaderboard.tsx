import { type BoardPage, NotFound } from "dicewright/client";
import { useRef, useState } from "preact/hooks";
import { rename } from "../browser/address";
import { nameOf } from "../games";
import { DeadEnd } from "../parts/DeadEnd";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { useAnswer, useLifetime } from "../parts/lifetime";
import { boardAddress, placeAddress, placeInAddress } from "../records/addresses";
import { Entries } from "../records/Entries";
import { Listing } from "../records/listing";
import { explain } from "../service";
import { playStranger } from "../strangers/queues";
import { HOUSE, me } from "../strangers/saved";
import { count, dateAndTime, setting } from "../words";

const LONGEST_SEARCH = 100;

const NO_BOARD = "It may have been removed, or not be public. See that you have all of the link.";
const why = (error: unknown) => (error instanceof NotFound ? NO_BOARD : explain(error));

/** An app's public board. The reader's place is kept in the address, so Back and a reload both return to it. */
export function Leaderboard({ app, name }: { app: string; name: string }) {
  const [place, setPlace] = useState(placeInAddress);
  const listing = useLifetime((closed) => new Listing(app, name, place, closed), place);
  const { answer, error } = useAnswer(() => listing.open(), listing);
  // The heading and the search box stay while a search is on its way.
  const last = useRef(answer);
  const board = answer ?? last.current;
  last.current = board;
  const [typed, setTyped] = useState(place.find ?? "");
  if (error && !board) return <DeadEnd title="This board cannot be shown">{why(error)}</DeadEnd>;
  if (!board) return <p class="loading">Finding the board…</p>;
  const isLadder = board.ranking === "rating";

  function search(text: string) {
    const next = { find: text.trim() || undefined };
    rename(placeAddress(app, name, next));
    setPlace(next);
  }

  function submit(event: Event) {
    event.preventDefault();
    search(typed);
  }

  function edit(text: string) {
    setTyped(text);
    if (!text && place.find) search("");
  }

  return (
    <div class={`checking leaderboard ${isLadder ? "ladder" : ""}`}>
      <Heading above={nameOf(board.game)}>{app === HOUSE ? "Ladder" : board.board}</Heading>
      <p class="lead">{setUp(board)}</p>
      {app === HOUSE && (
        <p class="row">
          <button type="button" class="primary" onClick={() => playStranger(name)}>
            Play a stranger
          </button>
        </p>
      )}
      <section class="panel" aria-label="Entries">
        <form class="finding" onSubmit={submit}>
          <Field label="Find a player">
            <input
              type="search"
              placeholder="Name or id"
              maxLength={LONGEST_SEARCH}
              autoComplete="off"
              value={typed}
              onInput={(event) => edit(event.currentTarget.value)}
            />
          </Field>
          <button type="submit">Find</button>
        </form>
        {answer ? (
          <Entries
            listing={listing}
            own={app === HOUSE ? me()?.user : undefined}
            addressOf={(user) => boardAddress(app, name, user)}
            leave={(at) => rename(placeAddress(app, name, { ...place, at }))}
          />
        ) : (
          <p class={error ? "notice" : "quiet"}>{error ? why(error) : "Searching…"}</p>
        )}
      </section>
      <section class="panel" aria-label="What an entry is worth">
        <h2>What an entry is worth</h2>
        <p>{worthOf(board)}</p>
        <p>
          {app !== HOUSE &&
            "Where the app played for someone, the moves are the app’s word. Otherwise someone used that player’s invite, which the app had too. "}
          Names, and the numbers of games, are not proved.
        </p>
      </section>
    </div>
  );
}

function worthOf({ ranking, players }: BoardPage): string {
  if (ranking === "rating")
    return "A rating starts at 1500, and moves with each rated game between people. It is provisional for the first ten, and provisional players are listed last. The board keeps no games, so a rating is this server’s word.";
  return players === 1
    ? "Checking a record works out its dice again in your browser, and shows whether this server signed that score for that user."
    : "A score counts first places. The board keeps no games, so the count is this server’s word.";
}

function setUp({
  ranking,
  players,
  options,
  free_options,
  computers,
  max_games_per_user,
  closes_at,
}: BoardPage): string {
  const fixed = Object.entries(options).filter(([name]) => !free_options.includes(name));
  const closes = closes_at ? new Date(closes_at) : undefined;
  const parts = [
    players > 1 && `${ranking === "rating" ? "Ratings" : "First places"} at tables of ${players}`,
    computers.length > 0 &&
      `With ${count(computers.length, "computer")}: ${computers.map((it) => it.level).join(", ")}`,
    ...fixed.map(([name, value]) => setting(name, value)),
    max_games_per_user && `${count(max_games_per_user, "game")} each`,
    closes && `${closes.getTime() < Date.now() ? "Closed" : "Closes"} ${dateAndTime(closes.getTime())}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
