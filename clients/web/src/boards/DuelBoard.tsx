import type { Action } from "dicewright";
import { Die } from "../dice/Die";
import { goalOf } from "../games";
import { colourOf, type Happening } from "../table/table";
import { count, describe } from "../words";
import { type BoardProps, eventOf } from "./board";
import { Tray } from "./Tray";

const RACK = [4, 6, 8, 10, 10, 12];

export function DuelBoard(board: BoardProps) {
  const { offered, players, play } = board;
  // Whoever plays here sits at the near side.
  const near = players[1].here && !players[0].here ? 1 : 0;
  const likeliest = offered[0]?.type === "roll" ? offered[0] : offered.filter((move) => move.die).at(-1);
  return (
    <>
      <Tray board={board}>
        <Rack board={board} seat={1 - near} />
        <Arena {...board} />
        <Rack board={board} seat={near} />
      </Tray>
      <div class="controls">
        {!offered.length && board.children}
        {offered.length > 0 && (
          <>
            <p class="prompt">{promptOf(board)}</p>
            <div class="moves">
              {offered.map((move) => (
                <button
                  key={describe(move)}
                  type="button"
                  class={`${move === likeliest ? "primary" : ""} ${move.die ? "with-die" : ""}`}
                  data-first={move === likeliest}
                  onClick={() => play(move)}
                >
                  {move.die && <Die sides={move.die} />}
                  {move.die && (
                    <span class="unseen">{move.type === "damage" ? "Damage with the " : "Strike the "}</span>
                  )}
                  {labelOf(move)}
                </button>
              ))}
            </div>
          </>
        )}
      </div>
    </>
  );
}

function labelOf(move: Action): string {
  if (move.die) return `d${move.die}`;
  if (move.boost) return `Roll + d${move.boost}`;
  return move.type === "roll" ? "Roll the d20" : describe(move);
}

function promptOf({ state: { position, options } }: BoardProps): string {
  const { seat, phase, first_roll, rolls_left, damage_dice = [], held = [], d4_boosts } = position;

  if (phase === "damage") return "You attack! Pick a die to throw for damage.";
  if (phase === "strike") return `Spend your ${held[seat]} points to strike a die, or hold them.`;
  if (!rolls_left) return first_roll ? `Beat ${first_roll} to attack.` : "The higher d20 attacks.";
  const need = 11 + Math.max(...damage_dice[1 - seat]) / 2;
  const boosted = d4_boosts && options.easy_boosts ? `, or ${need - 10} with a boost` : "";
  return `You hit on ${need} or more${boosted}.${rolls_left > 1 ? ` You have ${rolls_left} rolls.` : ""}`;
}

/** One seat's damage dice. A struck die falls, and leaves its outline. */
function Rack({ board, seat }: { board: BoardProps; seat: number }) {
  const { state, moves, offered, players, play } = board;
  const { damage_dice = [], held = [], d4_boosts, d6_boosts } = state.position;
  const strike = eventOf(moves.at(-1), "strike");
  const left = [...damage_dice[seat]];
  const standing = RACK.map((sides) => left.includes(sides) && left.splice(left.indexOf(sides), 1).length > 0);
  const falling = strike?.seat === 1 - seat ? RACK.findIndex((sides, at) => sides === strike.die && !standing[at]) : -1;
  const use = seat === state.position.seat ? "damage" : "strike";
  return (
    <div class={`rack ${colourOf(seat)}`}>
      <p class="rack-head">
        <bdi class="name">{players[seat].name}</bdi>
        {d4_boosts && d6_boosts && (
          <span class="boosts">
            Boosts: {damage_dice[seat].includes(4) ? d4_boosts[seat] : 0} × d4,{" "}
            {damage_dice[seat].includes(6) ? d6_boosts[seat] : 0} × d6
          </span>
        )}
        <span class={held[seat] ? "held some" : "held"}>{count(held[seat], "point")}</span>
      </p>
      <div class="rack-dice">
        {RACK.map((sides, at) => {
          const move = standing[at] && offered.find(({ type, die }) => type === use && die === sides);
          return (
            // The keyboard has the same moves under the tray.
            <button
              key={at}
              type="button"
              class="bare"
              tabIndex={-1}
              disabled={!move}
              onClick={() => move && play(move)}
            >
              <span class={standing[at] ? "" : "ghost"}>
                <Die sides={sides} label={standing[at] ? `d${sides}` : `d${sides}, struck`} />
              </span>
              {at === falling && (
                <span class="falling">
                  <Die sides={sides} />
                </span>
              )}
            </button>
          );
        })}
      </div>
    </div>
  );
}

/** The dice last thrown, and what came of them. */
function Arena({ state, moves, landing, players }: BoardProps) {
  const throws = moves.slice(-4).filter((move) => move.rolls.length);
  const last = throws.at(-1);
  // In the quick duel the two d20s are a contest, and lie side by side.
  const contest = state.game === "duel-quick" && last?.action?.type === "roll" && last.seat === 1;
  return (
    <div class="arena">
      <div class={last ? "throws" : "throws resting"}>
        {!last && <Die sides={20} />}
        {throws.slice(contest ? -2 : -1).map((move) => (
          <figure key={move.move}>
            {move.rolls.map(({ sides, face }, at) => (
              <span key={at} data-die={`${move.move}.${at}`} data-thrown={landing && move === last}>
                <Die sides={sides} face={face} label={`${face} on the d${sides}`} />
              </span>
            ))}
            <figcaption>{players[move.seat ?? 0].name}</figcaption>
          </figure>
        ))}
      </div>
      {last ? (
        <p class="call">{callOf(moves[moves.length - 1])}</p>
      ) : (
        <p class="prompt">{goalOf(state.game, state.options)}</p>
      )}
    </div>
  );
}

function callOf(move: Happening): string {
  const [roll, damage, strike] = ["roll", "damage", "strike"].map((type) => eventOf(move, type));
  if (eventOf(move, "tie")) return "A tie";
  if (eventOf(move, "critical")) return "Critical hit!";
  if (eventOf(move, "fumble")) return "Fumble!";
  if (eventOf(move, "attack")) return "Attack!";
  if (strike) return `The d${strike.die} falls!`;
  if (damage) return `${damage.face} damage`;
  if (!roll) return "Points held";
  return roll.need ? (roll.hit ? "A hit!" : "A miss") : `${roll.face} to beat`;
}
