const MOST_LETTERS = 7;

const start = (letters: string[], length: number) => letters.slice(0, length).join("").trim();

const CUTS = [
  (letters: string[]) => `${start(letters, MOST_LETTERS - 2)}…`,
  (letters: string[]) => `${start(letters, 2)}…${letters.slice(-3).join("")}`,
];

/** Names for narrow columns. No two are alike: if no way of cutting tells them apart, they are numbered by seat. */
export function shortNames(names: string[]): string[] {
  const spelt = names.map((name) => name.match(/\P{M}\p{M}*/gu) ?? []);
  const ways = CUTS.map((cut) =>
    spelt.map((letters, at) => (letters.length > MOST_LETTERS ? cut(letters) : names[at])),
  );
  const distinct = (short: string[]) => new Set(short.map((name) => name.toLowerCase())).size === names.length;
  return ways.find(distinct) ?? ways[0].map((name, seat) => `${seat + 1} ${name}`);
}
