import type { Transcript } from "dicewright";
import type { Review as Reviewed } from "dicewright/client";
import { isBuiltIn } from "../games";
import { useAnswer, useLifetime } from "../parts/lifetime";
import { explain, service } from "../service";
import { ChanceChart } from "./ChanceChart";
import { estimateChances } from "./estimates";
import { Faces } from "./Faces";
import { Luck } from "./Luck";

interface Props {
  transcript: Transcript;
  names: string[];
}

export function Review({ transcript, names }: Props) {
  const { answer: review, error } = useAnswer(() => service.review([transcript]), transcript);
  if (!transcript.moves.length) return null;
  const game = review?.game_reviews[0];
  return (
    <section class="panel review" aria-label="Review">
      <h2>Luck or skill?</h2>
      {!review && (
        <p class="quiet">{error ? `A review needs the server. ${explain(error)}` : "Weighing every move…"}</p>
      )}
      {game?.exact && <Exact game={game} names={names} />}
      {game && !game.exact && isBuiltIn(game.game) && names.length > 1 && (
        <Estimated transcript={transcript} names={names} />
      )}
      {game?.note && <p class="quiet">{game.note}</p>}
      {review && (
        <>
          <h3>Faces seen against those expected</h3>
          <p>{review.summary} The dashed line is a fair die’s average.</p>
          <Faces tests={review.dice_tests} names={names} />
        </>
      )}
    </section>
  );
}

function Exact({ game, names }: { game: Reviewed["game_reviews"][number]; names: string[] }) {
  const { objective, seat_reviews, move_reviews } = game;
  const chances = objective === "win_probability";
  const lines = seat_reviews.map(({ seat, start }) => [
    { move: 0, value: start },
    ...move_reviews.map(({ move, values }) => ({ move, value: values[seat] })),
  ]);
  const marks = seat_reviews.flatMap(({ seat, worst_decisions }) =>
    worst_decisions.slice(0, 3).map(({ move }) => ({ move, seat })),
  );
  return (
    <>
      <h3>{chances ? "The chance of winning" : "The score to expect"}</h3>
      <ChanceChart lines={lines} names={names} chances={chances} marks={marks} />
      {marks.length > 0 && <p class="quiet">The dots are the costliest mistakes.</p>}
      <h3>Luck against mistakes</h3>
      <Luck seats={seat_reviews} names={names} chances={chances} />
    </>
  );
}

function Estimated({ transcript, names }: Props) {
  const closed = useLifetime((signal) => signal);
  const { answer: lines, error } = useAnswer(() => estimateChances(transcript, closed), transcript);
  return (
    <>
      <h3>The chance of winning, estimated</h3>
      {lines ? (
        <ChanceChart lines={lines} names={names} chances marks={[]} />
      ) : (
        <p class="quiet">{error ? explain(error) : "Playing the game out, many times over…"}</p>
      )}
    </>
  );
}
