/** Each polyhedral die as seen face on, in a box of 100 by 100. */

export interface Shape {
  outline: string;
  /** The faces round the front one, each with its light: from -1, in shadow, to 1. */
  facets: [points: string, light: number][];
  /** The middle and size of the number. */
  label: [y: number, size: number];
}

const HEXAGON = "50,3 92,27 92,73 50,97 8,73 8,27";

export const SHAPES: Record<number, Shape> = {
  4: {
    outline: "50,6 97,88 3,88",
    facets: [
      ["50,6 50,20 15,81 3,88", 0.7],
      ["50,6 97,88 85,81 50,20", -0.5],
      ["3,88 15,81 85,81 97,88", -1],
    ],
    label: [61, 34],
  },
  8: {
    outline: HEXAGON,
    facets: [
      ["50,3 8,73 8,27", 0.7],
      ["50,3 92,27 92,73", -0.5],
      ["8,73 92,73 50,97", -1],
    ],
    label: [51, 34],
  },
  10: {
    outline: "50,3 97,43 95,62 50,97 5,62 3,43",
    facets: [
      ["50,3 20,62 5,62 3,43", 0.7],
      ["50,3 97,43 95,62 80,62", -0.4],
      ["5,62 20,62 50,80 50,97", -0.6],
      ["95,62 50,97 50,80 80,62", -1],
    ],
    label: [51, 31],
  },
  12: {
    outline: "50,3 78,12 95,35 95,65 78,88 50,97 22,88 5,65 5,35 22,12",
    facets: [
      ["50,3 50,18 20,40 5,35 22,12", 0.8],
      ["50,3 78,12 95,35 80,40 50,18", 0.35],
      ["95,35 95,65 78,88 69,76 80,40", -0.6],
      ["78,88 50,97 22,88 31,76 69,76", -1],
      ["22,88 5,65 5,35 20,40 31,76", -0.3],
    ],
    label: [51, 34],
  },
  20: {
    outline: HEXAGON,
    facets: [
      ["50,3 50,17 8,27", 1],
      ["50,3 92,27 50,17", 0.5],
      ["8,27 50,17 18,71", 0.55],
      ["92,27 82,71 50,17", -0.3],
      ["8,27 18,71 8,73", -0.2],
      ["92,27 92,73 82,71", -0.8],
      ["18,71 82,71 50,97", -0.6],
      ["8,73 18,71 50,97", -0.9],
      ["92,73 50,97 82,71", -1],
    ],
    label: [54, 28],
  },
};

/** For a game from another package, which may throw a die of any size. */
export const COUNTER: Shape = {
  outline: "31,4 69,4 96,31 96,69 69,96 31,96 4,69 4,31",
  facets: [["96,69 69,96 31,96 4,69 33,88 67,88", -1]],
  label: [49, 38],
};

/** The cells of a three by three grid that hold a pip, for each face of a d6. */
export const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
