/** What the rules refuse. Each error carries the code that it has on the wire. */

import type { Action } from "./documents.js";

/** A refusal: `detail` says why, and `pointer` is the JSON pointer of the field at fault. */
export abstract class RulesError extends Error {
  abstract readonly code: string;

  constructor(
    readonly detail: string,
    readonly pointer = "",
  ) {
    super(pointer ? `${pointer}: ${detail}` : detail);
  }
}

/** A setup, action or transcript that is malformed. */
export class InvalidRequest extends RulesError {
  override readonly name = "InvalidRequest";
  readonly code = "invalid_request";
}

/** A state document that is malformed, or whose position breaks the game's invariants. */
export class InvalidState extends RulesError {
  override readonly name = "InvalidState";
  readonly code = "invalid_state";
}

/** A state or transcript in a format that this engine does not know. */
export class UnsupportedFormat extends RulesError {
  override readonly name = "UnsupportedFormat";
  readonly code = "unsupported_format";
}

/** An action for a game that has ended. */
export class GameOver extends RulesError {
  override readonly name = "GameOver";
  readonly code = "game_over";
}

/** A well-formed action that the position does not allow; `legalMoves` lists those that it does. */
export class IllegalAction extends RulesError {
  override readonly name = "IllegalAction";
  readonly code = "illegal_action";

  constructor(
    detail: string,
    pointer = "",
    readonly legalMoves: Action[] = [],
  ) {
    super(detail, pointer);
  }
}

/** On table dice, `thrown` ran out before the move did; the next die has `sides` sides. */
export class MoreDiceNeeded extends RulesError {
  override readonly name = "MoreDiceNeeded";
  readonly code = "more_dice_needed";

  constructor(
    detail: string,
    pointer: string,
    readonly sides: number,
  ) {
    super(detail, pointer);
  }
}
