// `pool-race` with its defaults (two players, ten dice, first to 200), written for boardgame.io as its docs advise.
const { INVALID_MOVE } = require("boardgame.io/core");

const DICE = 10;
const TARGET = 200;

function endTurn({ G, ctx, events }) {
  G.scores[ctx.playOrderPos] += G.dice.reduce((sum, face) => sum + face, 0);
  G.dice = [];
  events.endTurn();
}

function throwDice(context, kept, count) {
  const thrown = context.random.D6(count);
  context.G.dice = [...kept, ...thrown.filter((face) => face !== 1)].sort();
  if (context.G.dice.length === 0) endTurn(context);
}

const Pool = {
  name: "pool",
  disableUndo: true, // its faster setting; Dicewright keeps no undo stack either
  setup: ({ ctx }) => ({ dice: [], scores: Array(ctx.numPlayers).fill(0) }),
  moves: {
    roll(context) {
      if (context.G.dice.length > 0) return INVALID_MOVE;
      throwDice(context, [], DICE);
    },
    reroll(context, faces) {
      if (!Array.isArray(faces) || faces.length === 0) return INVALID_MOVE;
      const kept = [...context.G.dice];
      for (const face of faces) {
        if (!kept.includes(face)) return INVALID_MOVE;
        kept.splice(kept.indexOf(face), 1);
      }
      throwDice(context, kept, faces.length);
    },
    bank(context) {
      if (context.G.dice.length === 0) return INVALID_MOVE;
      endTurn(context);
    },
  },
  endIf({ G }) {
    const winner = G.scores.findIndex((score) => score >= TARGET);
    return winner < 0 ? undefined : { winner: String(winner) };
  },
};

/** The policy of every side, as a Dicewright action: reroll the 2s and 3s, and bank when there are none. */
function choose(dice) {
  if (dice.length === 0) return { type: "roll" };
  const faces = dice.filter((face) => face < 4);
  return faces.length > 0 ? { type: "reroll", faces } : { type: "bank" };
}

module.exports = { Pool, choose };
