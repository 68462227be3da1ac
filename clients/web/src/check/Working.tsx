import { type Move, rolls, type Transcript } from "dicewright";
import { isSecret, Seers } from "./Seers";

interface Props {
  transcript: Transcript;
  number: number;
  move: Move;
  names: string[];
}

export const isLockstep = (transcript: Transcript) => transcript.format === 2;

/** How one move's dice follow from the seeds, or in lockstep from its shares, byte by byte. */
export function Working({ transcript, number, move, names }: Props) {
  const { table_dice, drops } = transcript;
  const lockstep = isLockstep(transcript);
  const { seed, player_seeds } = lockstep ? { seed: move.house_share, player_seeds: move.shares } : transcript;
  if (!move.rolls.length) return <p>This move throws no dice.</p>;
  if (table_dice) return <p>These were real dice, so there is no working: the faces are the players’ word.</p>;
  if (lockstep && !(seed && player_seeds?.length)) return <p>This throw has no shares, so it cannot be worked out.</p>;
  if (!seed && move.rolls.some(({ face }) => !face)) return <p>These dice stay face down until the game ends.</p>;
  if (!seed) return <p>The seed is not revealed yet, so these dice cannot be worked out.</p>;
  if (move.rolls.some(({ sides }) => sides < 2 || sides > 256)) return <p>There is no such die.</p>;

  const working = rolls({ seed, player_seeds, move: number, sides: move.rolls.map((roll) => roll.sides) });
  const whyNone = (seat: number) =>
    drops?.some((drop) => drop.move === number && drop.seat === seat)
      ? "since the seat was dropped"
      : "since a computer plays the seat";
  const hides = move.rolls.some(isSecret);
  let next = 0;
  const rows = working.bytes.map((byte, at) => {
    const skipped = working.skipped.includes(at);
    return { byte, skipped, die: skipped ? next : next++ };
  });
  return (
    <div class="working">
      <dl>
        {lockstep && (
          <>
            <dt>The house’s share</dt>
            <dd>{seed}</dd>
            {player_seeds?.map((share, seat) => [
              <dt key={`name ${seat}`}>
                <bdi>{names[seat]}</bdi>’s share{share === "-" && `: none, ${whyNone(seat)}`}
              </dt>,
              <dd key={seat}>{share}</dd>,
            ])}
          </>
        )}
        <dt>Key: SHA-256 of “dicewright/1 key” and the {lockstep ? "shares above" : "seeds"}, a line each</dt>
        <dd>{working.key}</dd>
        {working.blocks.map((block, at) => [
          <dt key={`name ${at}`}>
            Bytes: HMAC-SHA256 of “{number}:{at}” under that key
          </dt>,
          <dd key={block}>{block}</dd>,
        ])}
      </dl>
      <table>
        <caption>
          A face is its byte, mod the die’s sides, plus 1.
          {working.skipped.length > 0 && " A byte so high that it would favour the low faces is skipped."}
        </caption>
        <thead>
          <tr>
            <th>Die</th>
            <th>Hex</th>
            <th>Byte</th>
            <th>Face</th>
            <th>Recorded</th>
            {hides && <th>Seen by</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ byte, skipped, die }, at) => {
            const [{ sides, face }, recorded] = [working.rolls[die], move.rolls[die].face];
            return (
              <tr key={at} class={!skipped && face !== recorded ? "wrong" : ""}>
                <td>d{sides}</td>
                <td>{byte.toString(16).padStart(2, "0")}</td>
                <td>{byte}</td>
                <td>{!skipped && face}</td>
                <td>{skipped ? "skipped" : `${recorded} ${face === recorded ? "✓" : "differs"}`}</td>
                {hides && <td class="seers">{!skipped && <Seers roll={move.rolls[die]} names={names} />}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
