import type { CatalogueEntry, Options } from "dicewright";
import { go } from "../browser/address";
import { myName } from "../browser/preferences";
import { Die } from "../dice/Die";
import { type Family, familyOf, games, isBuiltIn, isTray, nameParts } from "../games";
import { KeptGames } from "../home/KeptGames";
import { type LocalPlayer, newGame } from "../local/saved";
import { Heading } from "../parts/Heading";
import { PlayStranger } from "../strangers/PlayStranger";

type Dice = [sides: number, face: number][];
const cubes = (...faces: number[]): Dice => faces.map((face) => [6, face]);

// biome-ignore format: a row for each family
const FAMILIES: Record<Family, { name: string; about: string; dice: Dice }> = {
  pool: { name: "Dice Pool", about: "Push your luck with a heap of dice. Reroll all you like, but every 1 is gone.", dice: cubes(6, 5, 1, 6, 4) },
  sevens: { name: "Throwing Sevens", about: "Pairs that make 7 come off the table. What is left counts against you.", dice: cubes(3, 4, 2, 5) },
  duel: { name: "Polyhedral Duel", about: "Win the attack with a d20, then knock your rival’s dice off the board.", dice: [[4, 4], [8, 7], [20, 20], [12, 11], [10, 9]] },
  roller: { name: "Dice Tray", about: "Any roll, such as 2d20kh1+5, with a link that lets your forum or chat check it.", dice: [[20, 17], [20, 4], [10, 8], [6, 5]] },
  other: { name: "House games", about: "Games that this server has added. They need the server.", dice: cubes(2, 6, 3) },
};
// biome-ignore format: one row
const SPILL: Dice = [[6, 5], [20, 20], [6, 3], [12, 9], [6, 1], [8, 6], [6, 6], [4, 3], [10, 7]];

/** Starts a game against normal computers, with no questions asked. */
function playNow(game: CatalogueEntry, options?: Options): void {
  const rivals = Array.from({ length: Math.max(game.players.default, 2) - 1 }, (): LocalPlayer => {
    return { name: "", computer: "normal" };
  });
  go(`game/${newGame({ game: game.id, options }, [{ name: myName.get() }, ...rivals])}`);
}

export function Home() {
  const race = games.value.find((game) => game.id === "pool-race") as CatalogueEntry;
  return (
    <div class="home">
      <section class="hero felt pool">
        <div>
          <Heading>Pull up a chair.</Heading>
          <p>Three dice games for one player or a tableful, on dice that anyone can check.</p>
          <p class="row">
            <button type="button" class="primary" onClick={() => playNow(race, { target: 100, finish_round: true })}>
              Play now
            </button>
            <a class="button" href="#/new/pool-race/online">
              Invite a friend
            </a>
          </p>
          <PlayStranger />
        </div>
        <Spread dice={SPILL} />
      </section>
      <KeptGames />
      <div class="families">
        {Object.entries(FAMILIES).map(([family, { name, about, dice }]) => {
          const rulesets = games.value.filter((game) => familyOf(game.id) === family);
          return (
            rulesets.length > 0 && (
              <section key={family} class={`family ${family}`}>
                <div class="felt">
                  <Spread dice={dice} />
                </div>
                <h2>{name}</h2>
                <p>{about}</p>
                <ul>
                  {rulesets.map((game) => (
                    <Ruleset key={game.id} game={game} />
                  ))}
                </ul>
              </section>
            )
          );
        })}
      </div>
    </div>
  );
}

function Spread({ dice }: { dice: Dice }) {
  return (
    <div class="spread">
      {dice.map(([sides, face], at) => (
        <Die key={at} sides={sides} face={face} />
      ))}
    </div>
  );
}

function Ruleset({ game }: { game: CatalogueEntry }) {
  const { min, max } = game.players;
  if (isTray(game.id)) {
    return (
      <li>
        <span>
          <strong>Roll and share</strong>
          <small>In dice notation</small>
        </span>
        <a class="chip solid" href="#/tray">
          Open the tray
        </a>
      </li>
    );
  }
  return (
    <li>
      <span>
        <strong>{nameParts(game.id).at(-1)}</strong>
        <small>{min === max ? min : `${min} to ${max}`} players</small>
      </span>
      <a class="chip" href={`#/new/${game.id}`} aria-label={`Set up ${game.name}`}>
        Set up
      </a>
      {isBuiltIn(game.id) && (
        <button type="button" class="chip solid" aria-label={`Play ${game.name}`} onClick={() => playNow(game)}>
          Play
        </button>
      )}
    </li>
  );
}
