"""A game that uses what old engines lack, and the position that it starts in."""

MODERN = """
import { Game, register } from "dicewright";

class Slip extends Error { static get most() { return 6; } }
class Cocked extends Slip { get face() { return this.message.length; } }

class Modern extends Game<any, any> {
  static id = "modern";
  static seats = [1, 1, 1] as const;
  #faces = [3, 1, 2];
  actions() { return [{ type: "wait" }]; }
  start() {
    const faces = this.#faces;
    return {
      seat: 0,
      lastFaces: [faces.at(-1), faces.findLast((face) => face !== 2), faces.findLastIndex((face) => face > 3), 2 ** 5],
      copies: [faces.toSorted(), faces.toReversed(), faces.with(-1, 6), faces.toSpliced(0, 2), [[[1]], 2].flat(2)],
      others: [[...new Set(faces).keys()], "a.b.c".replaceAll(".", "-"), "abc".at(-1), Object.hasOwn(faces, 0)],
      classes: [new Cocked("edge").face, Cocked.most, ...[Slip, Error, Game].map((it) => new Cocked() instanceof it)],
    };
  }
  legalMoves() { return [this.suggest()]; }
  apply(at: any) { return at; }
  winners() { return undefined; }
  scores() { return [0]; }
  suggest() { return { type: "wait" }; }
  read() { return this.start(); }
}
register(Modern);
"""
MODERN_POSITION = {
    "seat": 0,
    "lastFaces": [2, 1, -1, 32],
    "copies": [[1, 2, 3], [2, 1, 3], [3, 1, 6], [2], [1, 2]],
    "others": [[3, 1, 2], "a-b-c", "c", True],
    "classes": [4, 6, True, True, False],
}
