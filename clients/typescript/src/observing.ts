/** A step as one seat sees it. */

import { MOST_DICE } from "./dice.js";
import type { GameEvent, Given, Roll, State, Step } from "./documents.js";
import { type CheckedStep, writeStep } from "./engine.js";
import { Fields } from "./fields.js";
import { hides } from "./game.js";
import { eventsSeenBy, isSecret, readMarks, readRoll, rollsSeenBy, SEEN_BY_FIELDS } from "./secrets.js";
import { readState, readViewer } from "./state.js";

const MOST_EVENTS = 1000;
const STEP_FIELDS = ["state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript"];

/** A step as `observe` takes it. What follows from its state is worked out again. */
export interface GivenStep<P> {
  state: Given<State<P>>;
  rolls?: Roll[];
  events?: GameEvent[];
  commitment?: string;
}

/** A step as that seat sees it, without the seed. With no seat, it is what a watcher sees. */
export function observe<P>(step: GivenStep<P>, seat?: number): Step<P> {
  const fields = new Fields(step, "/step");
  const whole = readStep(fields);
  const commitment = whole.state.setup.key?.commitment ?? (fields.says("commitment") && fields.text("commitment"));
  const seen = writeStep<P>(stepSeenBy(whole, readViewer(seat, whole.state.setup.game)));
  return commitment ? { ...seen, commitment } : seen;
}

export function stepSeenBy({ state: whole, rolls, events }: CheckedStep, seat: number | undefined): CheckedStep {
  const state = whole.seenBy(seat);
  if (!state.isPartial) return { state, rolls, events };
  return { state, rolls: rollsSeenBy(rolls, seat), events: eventsSeenBy(events, seat) };
}

function readStep(fields: Fields): CheckedStep {
  fields.only(STEP_FIELDS);
  const step = {
    state: readState(fields.get("state"), "/step/state"),
    rolls: fields.objects("rolls", MOST_DICE, readRoll),
    events: fields.objects("events", MOST_EVENTS, readEvent),
  };
  for (const name of ["rolls", "events"] as const) {
    const isOpen = hides(step.state.setup.game) || !step[name].some(isSecret);
    fields.require(isOpen, name, "must have no seen_by, since this game hides nothing");
  }
  return step;
}

function readEvent(fields: Fields): GameEvent {
  const told = { type: fields.text("type"), seat: fields.integer("seat"), text: fields.text("text") };
  const figures = Object.entries(fields.document).filter(
    ([name]) => fields.has(name) && !SEEN_BY_FIELDS.includes(name),
  );
  return Object.assign(Object.fromEntries(figures), told, readMarks(fields));
}
