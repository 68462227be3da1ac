import { type NewPlayer, Unauthorized } from "dicewright/client";
import { useScene } from "../browser/taps";
import { useAnswer } from "../parts/lifetime";
import { explainForPlayer, profileOf } from "./profiles";

const signed = (change: number) => (change < 0 ? `−${-change}` : `+${change}`);

/** What a rated game that had a winner did to the player's rating. */
export function RatingChange({ player, queue, session }: { player: NewPlayer; queue: string; session: string }) {
  const { answer, error } = useAnswer(() => profileOf(player), session);
  useScene(answer ?? error);
  if (error instanceof Unauthorized) return <p>This server no longer knows your profile.</p>;
  if (error) return <p>Your rating cannot be shown. {explainForPlayer(error)}</p>;
  if (!answer) return <p>Finding your rating…</p>;
  const found = answer.ratings[queue];
  if (!found) return <p>You have no rating in this game.</p>;
  const { rating, provisional } = found;
  // The server tells only of the last game that counted.
  const change = found.session === session ? found.change : undefined;
  return (
    <p class="rating">
      {change ? `Your rating went from ${rating - change} to ` : `Your rating ${change === 0 ? "stays at" : "is now"} `}
      <strong>{rating}</strong> {!!change && <strong class={change < 0 ? "down" : "up"}>({signed(change)})</strong>}{" "}
      {provisional && <small>It is provisional for your first ten games.</small>}
    </p>
  );
}
