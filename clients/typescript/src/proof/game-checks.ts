/** The checks of a transcript against itself. */

import { type Dice, type Key, listsItsRolls, SeededDice } from "../dice.js";
import { type Move, same } from "../documents.js";
import { dueResult } from "../engine.js";
import { quote } from "../fields.js";
import { hides } from "../game.js";
import { sharedDice, shareFrom } from "../shares.js";
import type { Case } from "./case.js";
import { type Doubt, type Finding, failed, passed, skipped } from "./findings.js";
import { wrongShare } from "./lockstep-checks.js";

const ENDINGS = new Map([
  ["timeout", "a player ran out of time"],
  ["resigned", "a player resigned"],
  ["abandoned", "the table had to be abandoned"],
  ["cancelled", "the host cancelled the table"],
]);

export function checkCommitment({ transcript: { setup, commitment } }: Case): Finding {
  if (!setup.key) return skipped("There is no seed to hash.");
  if (commitment === undefined) return failed("The transcript has a seed but no commitment.");
  if (commitment !== setup.key.commitment) return failed("The seed does not hash to the transcript's commitment.");
  return passed("The seed hashes to the transcript's commitment.");
}

export function checkDice({ transcript }: Case): Finding {
  const { setup, moves, lockstep } = transcript;
  const wrong = (lockstep && wrongShare(transcript)) || firstWrongDie(setup.key, moves);
  if (wrong) return wrong;
  if (!lockstep) {
    return setup.key ? passed("The seeds give every roll.") : skipped("There is no seed to work the dice out from.");
  }
  if (!setup.key)
    return skipped("The shares give every roll, but there is no seed to work the house's shares out from.");
  return passed("The shares give every roll, and the seeds give the house's shares.");
}

/** With no `key`, only dice that come from shares can be checked. */
export function firstWrongDie(key: Key | undefined, moves: Move[]): Finding | undefined {
  for (let number = 1; number <= moves.length; number++) {
    const move = moves[number - 1];
    const { house_share = "", shares } = move;
    if (shares && key && house_share !== shareFrom(key, number)) {
      return failed(`The house's share of move ${number} is not the one that the seeds give.`, number);
    }
    const dice = shares ? sharedDice(house_share, shares, number) : key && new SeededDice(key, number);
    const wrong = dice && wrongDie(dice, number, move);
    if (wrong) return wrong;
  }
  return undefined;
}

export function wrongDie(dice: Dice, number: number, move: Move): Finding | undefined {
  const { rolls, shares } = move;
  let index = 0;
  for (const roll of rolls) {
    index++;
    const face = 2 <= roll.sides && roll.sides <= 256 ? dice.throw(roll.sides) : "no such die";
    // A seat's own copy may lack it.
    if (face !== roll.face && !(roll.face === 0 && "seen_as" in move)) {
      const source = shares ? "shares" : "seeds";
      return failed(`Die ${index} of move ${number} shows ${roll.face}; the ${source} give ${face}.`, number);
    }
  }
  return undefined;
}

export function checkMoves(it: Case): Finding {
  const { play, transcript, firstMasked } = it;
  if (!play) return impossibleMove(it) ?? lackingTheRules(it);
  if (hides(transcript.setup.game) !== transcript.hidden) {
    return failed("The transcript's format and the rules differ on whether dice are hidden.");
  }
  const number = play.last.movesMade + 1;
  if (play.error) return failed(`Move ${number} breaks the rules: ${play.error.detail}.`, number);
  if (!firstMasked) return passed("Every move is legal.");
  const doubt = "That the moves are legal: only the hidden dice can say, and they are shown at the end.";
  const unchecked = `Move ${firstMasked} has dice that are still hidden, so the moves from there on were not checked.`;
  return impossibleMove(it) ?? skipped(unchecked, ["rules", doubt]);
}

/** What holds in every game. */
function impossibleMove({ transcript: { setup, moves }, firstMasked }: Case): Finding | undefined {
  const lowest = firstMasked ? 0 : 1;
  for (let number = 1; number <= moves.length; number++) {
    const { seat, action, rolls } = moves[number - 1];
    if (seat < 0 || seat >= setup.game.players) {
      return failed(`Move ${number} is by seat ${seat}, and the table has no such seat.`, number);
    }
    if (rolls.some(({ sides, face }) => sides < 2 || sides > 256 || face < lowest || face > sides)) {
      return failed(`Move ${number} has a roll that no die can give.`, number);
    }
    if (rolls.some(({ seen_by }) => seen_by?.some((seer) => seer >= setup.game.players))) {
      return failed(`Move ${number} has a roll for a seat that the table lacks.`, number);
    }
    if (setup.tableDice ? !listsItsRolls(moves[number - 1]) : action.thrown?.length) {
      return failed(`Move ${number} lists faces as thrown that are not its table dice.`, number);
    }
  }
  return undefined;
}

function lackingTheRules({ transcript: { setup, hidden } }: Case): Finding {
  const hiding: Doubt = ["rules", "That each roll was shown to the right seats: only the rules say who sees it."];
  const unchecked = "the moves' legality, the choice of dice and the result were not checked";
  return skipped(
    `This checker lacks the rules of ${quote(setup.id)}, so ${unchecked}.`,
    ["rules", "That the moves are legal: this checker lacks the game's rules. One that has them can say."],
    ["rules", "That each move threw the right dice: only the rules say how many, and of how many sides."],
    ...(hidden ? [hiding] : []),
  );
}

export function checkResult(it: Case): Finding {
  const { result: stated, lockstep } = it.transcript;
  if (!it.play) {
    const doubt: Doubt = ["rules", "That the result follows from the moves: only the rules can say."];
    return skipped("Without the rules, the result was not checked.", doubt, ...housesWord(it));
  }
  if (it.play.error) return skipped("The moves do not lead to a result.");
  if (!same(stated, dueResult(it.play.last, stated, lockstep)))
    return failed("The result is not the one that the moves lead to.");
  if (!stated) return skipped("The game is not over.");
  return { ...passed("The result follows from the moves."), doubts: housesWord(it) };
}

function housesWord({ transcript: { result }, proof }: Case): Doubt[] {
  if (!result || !ENDINGS.has(result.reason)) return [];
  const ownDoing = result.reason === "resigned" && proof.resigned && !proof.isHearsay && result.seat === proof.seat;
  return ownDoing ? [] : [["ending", `That ${ENDINGS.get(result.reason)}: that is the house's word.`]];
}
