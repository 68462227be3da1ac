import { type Move, rolls, type Transcript } from "dicewright";

/** How one move's dice follow from the seeds, byte by byte. */
export function Working({ transcript, number, move }: { transcript: Transcript; number: number; move: Move }) {
  const { seed, player_seeds, table_dice } = transcript;
  if (!move.rolls.length) return <p>This move throws no dice.</p>;
  if (table_dice) return <p>These were real dice, so there is no working: the faces are the players’ word.</p>;
  if (!seed) return <p>The seed is not revealed yet, so these dice cannot be worked out.</p>;
  if (move.rolls.some(({ sides }) => sides < 2 || sides > 256)) return <p>There is no such die.</p>;

  const working = rolls({ seed, player_seeds, move: number, sides: move.rolls.map((roll) => roll.sides) });
  let next = 0;
  const rows = working.bytes.map((byte, at) => {
    const skipped = working.skipped.includes(at);
    return { byte, skipped, die: skipped ? next : next++ };
  });
  return (
    <div class="working">
      <dl>
        <dt>Key: SHA-256 of “dicewright/1 key” and the seeds, a line each</dt>
        <dd>{working.key}</dd>
        {working.blocks.map((block, at) => [
          <dt key={`name ${at}`}>
            Bytes: HMAC-SHA256 of “{number}:{at}” under that key
          </dt>,
          <dd key={block}>{block}</dd>,
        ])}
      </dl>
      <table>
        <thead>
          <tr>
            <th>Die</th>
            <th>Byte</th>
            <th>Face</th>
            <th>Recorded</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ byte, skipped, die }, at) => {
            const [{ sides, face }, recorded] = [working.rolls[die], move.rolls[die].face];
            return (
              <tr key={at} class={!skipped && face !== recorded ? "wrong" : ""}>
                <td>{die + 1}</td>
                <td>{byte.toString(16).padStart(2, "0")}</td>
                <td>{skipped ? `${byte} would favour low faces: skipped` : `${byte} mod ${sides} + 1 = ${face}`}</td>
                <td>{!skipped && `${recorded} ${face === recorded ? "✓" : "differs"}`}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
