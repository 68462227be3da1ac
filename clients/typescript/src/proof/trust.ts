/** What a verdict leaves on trust, and the one sentence that sums it up. */

/** Each code, gravest first, and what it takes on trust. A code that a verdict lacks names something that was checked. */
export const ON_TRUST: Readonly<Record<string, string>> = {
  everything: "everything",
  key: "where the game was played",
  kept: "that you saved this proof yourself",
  ending: "how the game ended",
  rules: "that the rules were followed",
  dice: "where the dice came from",
  commitment: "that the seed was fixed before play",
  foresight: "that nobody looked ahead",
  secrets: "that the operator, who sees every cup, kept the secrets",
  last_seed: "that nobody picked the seeds",
  moves: "who chose the moves",
  joins: "that no join was turned away",
  deadline: "that the seed came in time",
  others: "the other players' moves",
};

export const NOT_HERE = "This game was not played on this server";
const IF_OWN = "if you saved the proof yourself";
const ENDINGS: Record<string, string> = {
  timeout: "the house ended this game, on its own word that a player ran out of time",
  resigned: "only the house's word says that a player resigned",
};
const ENDED = "the house ended this game early, and only its own word says why";

/** What a headline is made from, for a game in which no check failed. */
interface Gist {
  trusts(code: string): boolean;
  /** As a sentence names it, if it is known and signed the result. */
  signer?: string;
  lockstep: boolean;
  /** For as long as the player's seat was in. */
  unforeseen: boolean;
  /** Of the result. */
  reason: string;
  hasRules: boolean;
}

export function headline(gist: Gist): string {
  const { trusts, signer, reason } = gist;
  const isHearsay = trusts("kept") && !trusts("commitment");
  const parts: string[] = [];
  if (!trusts("dice") && (isHearsay || trusts("commitment"))) {
    parts.push(signer ? `${signer} signed this game` : "anybody could have made up this record");
  }
  if (trusts("ending")) parts.push(ENDINGS[reason] ?? ENDED);
  // Players resign every day, and then what they want to know is still whether the dice were fair.
  if (!trusts("ending") || reason === "resigned") {
    parts.push(isHearsay ? `${IF_OWN}, ${ofTheDice(gist)}` : ofTheDice(gist));
  }
  if (trusts("rules")) {
    parts.push(gist.hasRules ? "the moves cannot be checked until the end" : "this checker lacks the game's rules");
  }
  if (trusts("secrets")) parts.push("the operator sees every cup");
  const text = parts.join("; ");
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

export const ifOwn = (sentence: string): string =>
  `I${IF_OWN.slice(1)}, ${sentence[0].toLowerCase()}${sentence.slice(1)}`;

function ofTheDice({ trusts, lockstep, unforeseen }: Gist): string {
  if (trusts("dice")) {
    if (lockstep) return "the dice follow from their shares, but there is no seed to check the house's shares against";
    return "there is no seed, so the dice cannot be checked";
  }
  if (trusts("commitment")) return "the dice add up, but only a player's own proof can show that nobody picked them";
  if (unforeseen) {
    return `nobody could foresee the dice${trusts("foresight") ? " while your seat was in" : ", not even the house"}`;
  }
  if (lockstep) return "the dice add up, but it is not proved that nobody could foresee them";
  return "the dice were fixed before play, but whoever knew the seed could foresee them and steer the game";
}
