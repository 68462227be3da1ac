import type { Review } from "dicewright/client";
import { Die } from "../dice/Die";
import { colourOf } from "../table/table";
import { count } from "../words";

/** How often each face came up, against a fair die's share. */
export function Faces({ tests, names }: { tests: Review["dice_tests"]; names: string[] }) {
  return (
    <div class="faces">
      {[...tests]
        .sort((one, other) => other.count - one.count)
        .map(({ seat, sides, count: rolls, observed, expected, verdict }) => {
          const top = Math.max(expected, ...observed) * 1.08;
          const told = observed.map((times, at) => `${at + 1}: ${times}`).join(", ");
          return (
            <figure key={`${seat} ${sides}`} class={`${colourOf(seat)} ${sides > 12 ? "wide" : ""}`}>
              <figcaption>
                <Die sides={sides} />
                <span>
                  <bdi>{names[seat]}</bdi>’s d{sides}{" "}
                  <small>
                    {count(rolls, "roll")},{" "}
                    {verdict === "too_few_rolls" ? "too few to judge" : verdict.replace("_", " ")}
                  </small>
                </span>
              </figcaption>
              <div class="bars" role="img" aria-label={`Expected ${expected.toFixed(1)} of each face. Seen: ${told}.`}>
                {observed.map((times, at) => (
                  <span
                    key={at}
                    title={`${at + 1}: ${count(times, "time")}`}
                    style={{ height: `${(100 * times) / top}%` }}
                  >
                    <small>{at + 1}</small>
                  </span>
                ))}
                <hr style={{ bottom: `${(100 * expected) / top}%` }} />
              </div>
            </figure>
          );
        })}
    </div>
  );
}
