// Plays each case through the TypeScript seat, as seat_runner.py does, and prints the outcomes.
import { readFileSync } from "node:fs";
import { GAMES } from "../../clients/typescript/dist/games/index.js";
import { RulesError, verify } from "../../clients/typescript/dist/index.js";
import { Seat } from "../../clients/typescript/dist/proof/seat.js";
import { drawTicket, joinRequest, proofOf, takeSeat } from "../../clients/typescript/dist/proof/ticket.js";
import { edited } from "./edited.mjs";

function outcome({ wish, calls: [look, ...calls], transcript }) {
  let passed = 0;
  let shares;
  try {
    const drawn = drawTicket(wish, look.answer);
    let { ticket, lie } = takeSeat(drawn, calls[0].answer);
    if (lie) return { passed, lie };
    const seat = new Seat(ticket);
    for (const { call, action, moves_made, answer } of calls) {
      lie = seat.see(answer, { sent: action && seat.send(action, moves_made), resigned: call === "resign" });
      for (const [name, text] of seat.claims()) lie = seat.claimed(name, text) ?? lie;
      if (seat.share()) shares = [...(shares ?? []), seat.share()];
      if (lie) break;
      passed++;
    }
    const { verdict } = verify(proofOf(ticket, transcript));
    return { passed, lie, shares, verdict, ...(lie ? {} : { request: joinRequest(drawn), ticket }) };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { passed, malformed: error.pointer };
  }
}

const read = (name) => JSON.parse(readFileSync(new URL(`seat/${name}.json`, import.meta.url), "utf8"));
const tapes = read("tapes");
const cases = read("cases").filter(({ own_games = false }) => own_games === GAMES.has("liars-dice"));
console.log(JSON.stringify(cases.map(({ tape, edits }) => outcome(edited(tapes[tape], edits)))));
