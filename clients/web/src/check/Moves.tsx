import type { Roll, Transcript } from "dicewright";
import { useState } from "preact/hooks";
import { Die } from "../dice/Die";
import { colourOf } from "../table/table";
import { describe, tamed } from "../words";
import { isSecret, Seers } from "./Seers";
import { isLockstep, Working } from "./Working";

const PAGE = 20;
const MOST_DICE = 12;
const MOST_GROUPS = 8;

interface Props {
  transcript: Transcript;
  names: string[];
  firstBad?: number;
}

/** Every move, a page at a time. It starts at the first bad one, opened. */
export function Moves({ transcript, names, firstBad }: Props) {
  const { moves, seed, player_seeds, commitment } = transcript;
  const pages = Math.ceil(moves.length / PAGE);
  const [page, setPage] = useState(Math.max(0, Math.min(pages, Math.ceil((firstBad ?? 1) / PAGE)) - 1));
  const [opened, setOpened] = useState(firstBad);
  const facts = [
    ["Seed", seed],
    ["Commitment", commitment],
    ...(player_seeds ?? []).map((given, seat) => [`${names[seat]}’s seed`, given]),
  ];
  return (
    <section class="panel" aria-label="Moves">
      <h2>Every roll</h2>
      <p class="quiet">
        Open a move to see how its dice follow from {isLockstep(transcript) ? "its shares" : "the seed"}.
      </p>
      <ol class="move-list">
        {moves.slice(page * PAGE, (page + 1) * PAGE).map((move, at) => {
          const number = page * PAGE + at + 1;
          return (
            <li key={number} class={`${colourOf(move.seat)} ${number === firstBad ? "bad" : ""}`}>
              <button
                type="button"
                class="bare"
                aria-expanded={number === opened}
                onClick={() => setOpened(number === opened ? undefined : number)}
              >
                <span class="number">{number}</span>{" "}
                <span class="what">
                  <bdi>{names[move.seat] ?? `Seat ${move.seat}`}</bdi> {tamed(describe(move.action))}
                  {move.action.notation && ` ${tamed(move.action.notation)}`}
                  {move.action.label && [", labelled “", <bdi key="label">{tamed(move.action.label)}</bdi>, "”"]}
                  {move.auto && " (made by the server)"}
                  {number === firstBad && <strong> First bad move</strong>}
                </span>
                <Thrown rolls={move.rolls} names={names} />
              </button>
              {number === opened && <Working transcript={transcript} number={number} move={move} names={names} />}
            </li>
          );
        })}
      </ol>
      {pages > 1 && (
        <p class="row">
          <button type="button" class="chip" aria-disabled={!page} onClick={() => setPage(Math.max(0, page - 1))}>
            Earlier
          </button>
          <select
            aria-label="Moves shown"
            value={page}
            onChange={(event) => setPage(Number(event.currentTarget.value))}
          >
            {Array.from({ length: pages }, (_, at) => (
              <option key={at} value={at}>
                {at * PAGE + 1} to {Math.min(moves.length, (at + 1) * PAGE)}
              </option>
            ))}
          </select>
          <button
            type="button"
            class="chip"
            aria-disabled={page === pages - 1}
            onClick={() => setPage(Math.min(pages - 1, page + 1))}
          >
            Later
          </button>
        </p>
      )}
      <dl class="working">
        {facts.map(([name, value], at) => value && [<dt key={`name ${at}`}>{name}</dt>, <dd key={at}>{value}</dd>])}
      </dl>
    </section>
  );
}

/** A move's dice, in a group for each set of seats that saw some. */
function Thrown({ rolls, names }: { rolls: Roll[]; names: string[] }) {
  const groups = new Map<string, Roll[]>();
  for (const roll of rolls) {
    const seers = isSecret(roll) ? `${roll.seen_by ?? ""}` : "everybody";
    if (!groups.get(seers)?.push(roll)) groups.set(seers, [roll]);
  }
  const all = [...groups.values()];
  const rest = all.slice(MOST_GROUPS).flat().length;
  return (
    <>
      {all.slice(0, MOST_GROUPS).map((group, at) => (
        <span key={at} class="thrown">
          {isSecret(group[0]) && (
            <small>
              seen by <Seers roll={group[0]} names={names} />
            </small>
          )}
          {group.slice(0, MOST_DICE).map(({ sides, face }, index) => (
            <Die key={index} sides={sides} face={face} hidden={!face} label={face ? String(face) : "face down"} />
          ))}
          {group.length > MOST_DICE && `+${group.length - MOST_DICE}`}
        </span>
      ))}
      {rest > 0 && <span class="thrown">+{rest}</span>}
    </>
  );
}
