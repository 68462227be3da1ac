/** A state in a form that a frontend can draw without knowing the game. */

import { actionWords, namesOf } from "./actions.js";
import {
  type Action,
  type Description,
  type Given,
  type Move,
  type Picker,
  present,
  type State,
  same,
} from "./documents.js";
import { InvalidRequest, RulesError } from "./errors.js";
import { Fields } from "./fields.js";
import { hides, type Picture } from "./game.js";
import { distinct, sorted, without } from "./lists.js";
import { plainLabel, plainPicture } from "./pictures.js";
import { type CheckedState, moversView, readState, wholeState } from "./state.js";
import { readMove, retrace } from "./transcripts.js";

const MOST_MOVES = 100;

/**
 * The Description of a state, which need not have its seed, or of where some recorded `moves` led from it.
 * A whole state of a game that hides is described as the seat to move sees it, unless it is to be `revealed`.
 */
export function describe(given: Given<State<unknown>>, moves?: Move[], how: { revealed?: boolean } = {}): Description {
  const state = after(readState(given), moves);
  const revealed = new Fields({ revealed: how.revealed || false }).boolean("revealed");
  if (revealed && state.isPartial) {
    throw new InvalidRequest("needs the whole state, and this is only what one seat or a watcher sees", "/revealed");
  }
  const seen = state.isPartial || state.toMove === undefined ? state : moversView(state);
  const { position } = revealed ? state : seen;
  const { game } = state.setup;
  const legal = seen.legalMoves();
  const pickers = pickersOf(legal);
  const picture = game.pictureOf?.(position) ?? plainPicture(game, position);
  const hasParts = (move: Action) => move.faces && game.actions().some((it) => it.anyPart && it.type === move.type);
  const whole: number[] = [];
  for (const { faces = [] } of legal.filter(hasParts)) whole.push(...without(faces, whole));
  return present({
    labels: legal.map((action) => ({ action, label: game.labelOf?.(seen.position, action) ?? plainLabel(action) })),
    dice: diceOf(picture, sorted(whole), hides(game)),
    rows: (picture.rows ?? []).map(({ name, cells, action, offer }) => ({
      name,
      cells: cells.map((cell) => `${cell ?? ""}`),
      ...(legal.some((move) => same(move, action)) && present({ action, offer: offer?.toString() })),
    })),
    notes: picture.notes ?? [],
    scores: game.scores(position),
    pickers: pickers.length ? pickers : undefined,
    low_wins: game.lowWins,
  });
}

function after(state: CheckedState, moves: unknown): CheckedState {
  new Fields({ moves }).objects("moves", MOST_MOVES, (fields) => {
    const move = readMove(fields, wholeState(state).setup.game);
    try {
      state = retrace(state, move).state;
    } catch (error) {
      throw error instanceof RulesError
        ? new InvalidRequest(`breaks the rules: ${error.detail}`, fields.pointer)
        : error;
    }
  });
  return state;
}

/** The first dice that show the faces of `whole` can be picked. Any that the picture lacks are added. */
function diceOf({ dice = [], sides, holders }: Picture, whole: number[], hiding: boolean): Description["dice"] {
  return [
    ...dice.map((face, at) =>
      present({
        face,
        pickable: without(whole, dice.slice(0, at)).includes(face),
        sides: typeof sides === "object" ? sides[at] : sides,
        seat: holders?.[at] ?? undefined,
        hidden: (hiding && face === 0) || undefined,
      }),
    ),
    ...without(whole, dice).map((face) => ({ face, pickable: true })),
  ];
}

/** One for each set of moves that differ only in the values of their numbers. */
function pickersOf(legal: Action[]): Picker[] {
  const alike = new Map<string, Action[]>();
  for (const move of legal.filter(({ numbers }) => namesOf(numbers).length)) {
    const kind = `${actionWords(withoutNumbers(move)).join(" ")} ${namesOf(move.numbers)}`;
    if (!alike.get(kind)?.push(move)) alike.set(kind, [move]);
  }
  return Array.from(alike.values(), (moves) => {
    const action = withoutNumbers(moves[0]);
    const valuesOf = (name: string) => sorted(distinct(moves.map((move) => move.numbers?.[name] as number)));
    const numbers = namesOf(moves[0].numbers).map((name) => ({ name, values: valuesOf(name) }));
    return { action, label: plainLabel(action), numbers };
  });
}

const withoutNumbers = (move: Action): Action => present({ ...move, numbers: undefined });
