/** Checking games on the page, which unlike the single file has saved games and a server to ask. */

import { replay } from "dicewright";
import { proofOf } from "dicewright/client";
import { savedGames } from "../local/saved";
import { savedSeats, savedTables } from "../online/saved";
import { catchUp } from "../online/sitting";
import { namesAt } from "../online/views";
import { service } from "../service";
import { me } from "../strangers/saved";
import { namesOf } from "../table/table";
import { type Case, examine, type Findings, report } from "./examine";
import { Unreadable } from "./reading";

const ON_DEVICE = "This game ran on your own device, so there was no house to distrust and no commitment to keep.";

export async function judge(given: Case): Promise<Findings> {
  const { proof, typed, isOwn } = given;
  const hasKeys = typed?.keys || (isOwn && proof.keys);
  const ours = proof.transcript.session && !hasKeys ? await service.getKeys().catch(() => undefined) : undefined;
  return report(given, examine(given, ours));
}

/** An online game, against what this browser kept: a player's ticket, or the commitment that a watcher saw. */
export async function judgeTable(id: string, key: string): Promise<Findings> {
  // What was kept comes first: a move that is seen meanwhile might not be in the transcript yet.
  const seat = savedSeats.get(key);
  const watched = savedTables.get(id);
  const [transcript, view] = await Promise.all([service.getTranscript(id), service.getSession(id)]);
  // A seat's proof holds its secrets, which until the end are not for everyone who shares the device.
  const ticket = seat?.shared && !transcript.result ? undefined : seat?.ticket;
  const commitment = ticket?.commitment ?? watched?.commitment;
  const proof = ticket && !ticket.joining ? proofOf(ticket, transcript) : { transcript, commitment };
  const findings = await judge({ proof, isOwn: true });
  const since = ticket ? 0 : Number(watched?.since);
  const profileSeat = view.seats.find(({ user }) => user && user === me()?.user)?.seat;
  return { ...(since ? await forLatecomer(findings, since) : findings), names: namesAt(view), profileSeat };
}

/** Each of these seats has kept what it alone was shown, so the game holds up only if it does for them all. */
export async function judgeSeats(id: string, keys: string[]): Promise<Findings> {
  const all: Findings[] = [];
  for (const key of keys) {
    await catchUp(key);
    all.push(await judgeTable(id, key));
  }
  const doubts = ({ found }: Findings) => (found.verdict === "failed" ? Infinity : found.on_trust.length);
  return all.reduce((worst, next) => (doubts(next) > doubts(worst) ? next : worst));
}

/** A seed can be picked to suit dice that have fallen already, so a commitment counts only for the later ones. */
async function forLatecomer(findings: Findings, since: number): Promise<Findings> {
  if (findings.found.verdict === "failed") return findings;
  const counts = findings.transcript.moves.slice(since).some((move) => move.rolls.length);
  const fair = counts ? findings : await judge({ proof: { transcript: findings.proof.transcript } });
  const late = `This browser first saw the commitment after move ${since}, so it proves nothing of the dice up to there.`;
  return { ...fair, notes: [late, ...fair.notes] };
}

export async function judgeGame(id: string): Promise<Findings> {
  const saved = savedGames.get(id);
  if (!saved) throw new Unreadable("this browser has no copy of the game");
  const findings = await judge({ proof: { transcript: replay(saved.setup, saved.actions).transcript } });
  return { ...findings, notes: [ON_DEVICE], names: namesOf(saved.players) };
}
