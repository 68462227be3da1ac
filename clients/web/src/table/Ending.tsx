import type { Result } from "dicewright";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Die } from "../dice/Die";
import { type Player, type Standing, standIn, winnersOf } from "./table";

interface Props {
  standing: Standing;
  result: Result;
  players: Player[];
  children: ComponentChildren;
}

const CONFETTI = [20, 6, 8, 12, 6, 4, 10];

const list = (names: string[]) => names.flatMap((name, at) => [at > 0 && " and ", <bdi key={name}>{name}</bdi>]);

export function Ending({ standing, result, players, children }: Props) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const winners = winnersOf(standing, players) ?? [];
  const here = players.flatMap((player, seat) => (player.here ? [seat] : []));
  const mine = here.length === 1 && winners.length === 1 && winners[0] === here[0];
  const cheer = winners.length > 0 && (!here.length || winners.some((seat) => here.includes(seat)));
  const names = list(winners.map((seat) => players[seat].name));
  return (
    <section class="ending" aria-label="Result" ref={section}>
      {cheer && (
        <div class="confetti">
          {CONFETTI.map((sides, at) => (
            <span key={at} style={{ animationDelay: `${at * 70}ms` }}>
              <Die sides={sides} />
            </span>
          ))}
        </div>
      )}
      <h2 tabIndex={-1} data-first>
        {!winners.length && "Nobody wins"}
        {mine && (players.length > 1 ? "You win!" : "Well thrown!")}
        {!mine && winners.length > 0 && [names, winners.length > 1 ? " share the win" : " wins"]}
      </h2>
      <p>{reasonOf(result, players)}</p>
      <p>{standInsOf(result, players)}</p>
      {children}
    </section>
  );
}

/** Why the result is not what the scores say. */
function standInsOf({ winners }: Result, players: Player[]): ComponentChildren {
  const passedOver = winners.filter((seat) => players[seat].resigned);
  if (!passedOver.length) return null;
  if (players.every(({ resigned }) => resigned)) return "Every player was out, and stand-ins finished the game.";
  const feat = passedOver.length < winners.length ? "tied for the best result" : "did best";
  const names = list(passedOver.map((seat) => standIn(players[seat].name)));
  return [names, ` ${feat}, but whoever is out comes last.`];
}

function reasonOf({ reason, seat = 0, scores }: Result, players: Player[]): ComponentChildren {
  if (reason === "resigned") return [<bdi key="name">{players[seat].name}</bdi>, " resigned."];
  if (reason === "timeout") return [<bdi key="name">{players[seat].name}</bdi>, " ran out of time."];
  if (reason === "abandoned" && players.every(({ computer, resigned }) => computer || resigned))
    return "No person was left at the table, so the game was given up.";
  if (reason === "abandoned" && players.every(({ exit }) => exit === "out of time"))
    return "Neither player’s share of the throw came in time, so the game was given up.";
  if (reason === "abandoned") return "The server ended the game before it was over.";
  if (reason === "cancelled") return "The server says that the table was closed.";
  if (reason === "move_limit") return "The game reached its limit of moves.";
  return `Final score: ${scores.join(" – ")}`;
}
