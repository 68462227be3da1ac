import type { Review } from "dicewright/client";
import { Die } from "../dice/Die";
import { isBuiltIn } from "../games";
import { colourOf } from "../table/table";
import { describe } from "../words";
import { figuresOf } from "./figures";

export type GameReview = Review["game_reviews"][number];
type Decision = GameReview["seat_reviews"][number]["worst_decisions"][number];

export const MOST_MISTAKES = 3;

/** How each seat got from its start to its result: the dice, its own mistakes, and its rivals'. */
export function Luck({ game, names, you }: { game: GameReview; names: string[]; you?: number }) {
  const { seat_reviews: seats, exact, low_wins: lowWins } = game;
  const { worth, change, rounded } = figuresOf(game);
  const atEnd = figuresOf({ ...game, precision: game.end_precision });
  const most = Math.max(
    1e-9,
    ...seats.flatMap((seat) => [Math.abs(seat.luck), seat.mistakes, seat.opponent_mistakes].map(rounded)),
  );
  return (
    <div class="columns">
      {seats.map(({ seat, start, end, luck, mistakes, opponent_mistakes, worst_decisions }) => {
        const parts = {
          Luck: luck,
          "Own mistakes": -mistakes,
          ...(seats.length > 1 && { [seats.length > 2 ? "Rivals’ mistakes" : "Rival’s mistakes"]: opponent_mistakes }),
        };
        return (
          <div key={seat} class={`luck ${colourOf(seat)}`}>
            <p>
              <bdi class="name">{names[seat]}</bdi>
              {seat === you && " (you)"} went from {worth(start)} to {atEnd.worth(end)}
            </p>
            <dl>
              {Object.entries(parts).map(([name, value]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd class="swing">
                    <span
                      class={value < 0 ? "loss" : "gain"}
                      style={{ width: `${(50 * rounded(Math.abs(value))) / most}%` }}
                    />
                  </dd>
                  <dd>{change(lowWins ? -value : value)}</dd>
                </div>
              ))}
            </dl>
            <ul>
              {worst_decisions.slice(0, MOST_MISTAKES).map((decision) => (
                <Mistake key={decision.move} game={game} decision={decision} />
              ))}
              {!worst_decisions.length && (
                <li>{exact ? "Not one mistake." : "No mistake large enough to be sure of."}</li>
              )}
            </ul>
          </div>
        );
      })}
    </div>
  );
}

function Mistake({ game, decision }: { game: GameReview; decision: Decision }) {
  const { move, action, best, cost, precision, dice = [], situation } = decision;
  const [made, better] = isBuiltIn(game.game) ? [action, best].map(describe) : [decision.label, decision.best_label];
  return (
    <li class="mistake">
      Move {move}: <strong>{made}</strong> cost {figuresOf({ ...game, precision }).text(cost)}. Better: {better}.
      <span class="thrown">
        {dice.map(({ sides, face, hidden }, at) => (
          <Die key={at} sides={sides} face={face} hidden={hidden} label={hidden ? "face down" : String(face)} />
        ))}
      </span>
      <small>On the table: {situation}.</small>
    </li>
  );
}
