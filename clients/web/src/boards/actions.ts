import type { Action } from "dicewright";

const sorted = (fields: object) => Object.entries(fields).sort();

/** The same text for the same move, whatever the order of its fields. */
export const keyOf = ({ numbers = {}, ...action }: Action) => JSON.stringify([sorted(action), sorted(numbers)]);
