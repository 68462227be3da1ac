import { start, type Transcript } from "dicewright";
import { retrace } from "../online/retrace";
import { advise } from "../service";
import type { Point } from "./ChanceChart";

const MOST_QUESTIONS = 24;

/** Each seat's winning chance, for a game with no exact values: the service estimates it as some turns begin. */
export async function estimateChances(transcript: Transcript, closed: AbortSignal): Promise<Point[][]> {
  const { game, players, options, moves, result } = transcript;
  let state = start({ game, players, options, table_dice: true }).state;
  const turns = Array.from({ length: state.players }, () => [] as (typeof state)[]);
  moves.forEach((move, at) => {
    if (move.seat !== moves[at - 1]?.seat) turns[move.seat].push(state);
    state = retrace(state, { ...move, events: [] });
  });

  const lines = turns.map((): Point[] => []);
  for (const [seat, states] of turns.entries()) {
    const every = Math.ceil((states.length * turns.length) / MOST_QUESTIONS);
    for (const asked of states.filter((_, at) => at % every === 0)) {
      closed.throwIfAborted();
      const [move, { value }] = [asked.moves_made, await advise(asked)];
      lines[seat].push({ move, value });
      if (lines.length === 2) lines[1 - seat].push({ move, value: 1 - value });
    }
  }
  return lines.map((line, seat) => {
    const share = result?.winners.includes(seat) ? 1 / result.winners.length : 0;
    const end = result?.reason === "finished" ? [{ move: moves.length, value: share }] : [];
    return [...line.sort((one, other) => one.move - other.move), ...end];
  });
}
