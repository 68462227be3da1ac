import type { Transcript } from "dicewright";
import { isTray } from "../games";
import { useAnswer } from "../parts/lifetime";
import { explain, service } from "../service";
import { colourOf } from "../table/table";
import { ChanceChart } from "./ChanceChart";
import { Faces } from "./Faces";
import { type GameReview, Luck, MOST_MISTAKES } from "./Luck";

interface Props {
  transcript: Transcript;
  names: string[];
  /** The seat of whoever kept the proof. */
  proofSeat?: number;
  /** The reader's seat, for a game that they played on another device. */
  profileSeat?: number;
}

export function Review({ transcript, names, proofSeat, profileSeat }: Props) {
  const you = proofSeat ?? profileSeat;
  const { answer: review, error } = useAnswer(() => service.review([transcript]), transcript);
  if (!transcript.moves.length) return null;
  const tray = isTray(transcript.game);
  const hasSecrets = transcript.moves.some(({ rolls }) => rolls.some(({ face }) => !face));
  const game = tray ? undefined : review?.game_reviews[0];
  return (
    <section class="panel review" aria-label="Review">
      <h2>{tray ? "Do the dice look fair?" : "Luck or skill?"}</h2>
      {you !== undefined && names.length > 1 && names[you] && (
        <p>
          In this {proofSeat === undefined ? "game" : "proof"} you are{" "}
          <bdi class={`name ${colourOf(you)}`}>{names[you]}</bdi>.
        </p>
      )}
      {!review && (
        <p class="quiet">{error ? `A review needs the server. ${explain(error)}` : "Weighing every move…"}</p>
      )}
      {game && game.seat_reviews.length > 0 && <Account game={game} names={names} you={you} />}
      {game?.note && <p class="quiet">{game.note}</p>}
      {review && !hasSecrets && (
        <>
          <h3>Faces seen against those expected</h3>
          <p>{review.summary.replace(/Seat (\d+)'s/g, (_, seat) => `${names[Number(seat)]}’s`)}</p>
          <Faces tests={review.dice_tests} names={names} />
        </>
      )}
    </section>
  );
}

function Account({ game, names, you }: { game: GameReview; names: string[]; you?: number }) {
  const { objective, exact, seat_reviews, move_reviews } = game;
  const chances = objective === "win_probability";
  const lines = seat_reviews.map(({ seat, start }) => [
    { move: 0, value: start },
    ...move_reviews.map(({ move, values }) => ({ move, value: values[seat] })),
  ]);
  const marks = seat_reviews.flatMap(({ seat, worst_decisions }) =>
    worst_decisions.slice(0, MOST_MISTAKES).map(({ move }) => ({ move, seat })),
  );
  return (
    <>
      <h3>
        {names.length > 2 ? "Each player" : <bdi>{names[0]}</bdi>}’s {chances ? "chance of winning" : "score to expect"}
        {!exact && ", estimated"}
      </h3>
      <ChanceChart lines={lines} names={names} chances={chances} precision={game.precision} marks={marks} />
      {marks.length > 0 && <p class="quiet">The dots are the costliest mistakes.</p>}
      <h3>Luck against mistakes</h3>
      <Luck game={game} names={names} you={you} />
    </>
  );
}
