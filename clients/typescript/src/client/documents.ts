/** The service's documents: the types generated from openapi.yaml, joined up with the engine's. */

import type * as engine from "../index.js";
import type { components } from "./openapi.js";

type Schemas = components["schemas"];

// Where the engine has a type for a field, that is used, so that documents pass between the two with no cast.
interface Shared {
  state: engine.State;
  transcript: engine.Transcript;
  options: engine.Options;
}
type Joined<T> = { [Name in keyof T]: Name extends keyof Shared ? Shared[Name] : T[Name] };

// This stops compiling if one of those has other fields than the spec's, or fields of other types.
type Plain<T> = T extends object ? { [Name in keyof T]: Plain<T[Name]> } : T;
type Fits<Ours, Spec> = [Plain<Ours>, keyof Ours, keyof Spec] extends [Spec, keyof Spec, keyof Ours] ? true : false;
true satisfies Fits<engine.State, Schemas["State"]> & Fits<engine.Transcript, Schemas["Transcript"]>;

export type { State, Transcript } from "../index.js";
export type Action = Schemas["Action"];
export type Advice = Schemas["Advice"];
export type CreateSessionRequest = Joined<Schemas["CreateSessionRequest"]>;
export type FieldError = Schemas["FieldError"];
export type Game = Schemas["Game"];
export type GameEvent = Schemas["Event"];
export type Health = Schemas["Health"];
export type KeySet = Schemas["KeySet"];
export type OpenedSession = Joined<Schemas["OpenedSession"]>;
export type Problem = Schemas["Problem"];
export type Replay = Joined<Schemas["Replay"]>;
export type Review = Schemas["Review"];
export type RollsRequest = Schemas["RollsRequest"];
export type Seat = Schemas["Seat"];
export type SeenMove = Schemas["SeenMove"];
export type Setup = Joined<Schemas["Setup"]>;
export type Step = Joined<Schemas["Step"]>;
export type Update = Schemas["Update"];
export type Verification = Schemas["Verification"];
export type View = Joined<Schemas["View"]>;
export type Working = Schemas["Working"];
