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
export type Board = Joined<Schemas["Board"]>;
export type BoardEntry = Schemas["BoardEntry"];
export type BoardPage = Joined<Schemas["BoardPage"]>;
export type BoardRequest = Joined<Schemas["BoardRequest"]>;
export type CreateSessionRequest = Joined<Schemas["CreateSessionRequest"]>;
export type Description = Schemas["Description"];
/** A review that may hold real dice, whose tests have a `name` and no `seat`. */
export type DiceReview = Schemas["Review"];
export type FieldError = Schemas["FieldError"];
export type Game = Schemas["Game"];
export type GameEvent = Schemas["Event"];
export type Health = Schemas["Health"];
export type JoinedSession = Joined<Schemas["JoinedSession"]>;
export type KeySet = Schemas["KeySet"];
export type NotationChoice = Schemas["NotationChoice"];
export type NotationReading = Schemas["NotationReading"];
export type OpenedSession = Joined<Schemas["OpenedSession"]>;
export type Problem = Schemas["Problem"];
export type Replay = Joined<Schemas["Replay"]>;
/** A review of games alone. */
export type Review = Omit<DiceReview, "dice_tests"> & { dice_tests: (Schemas["DiceTest"] & { seat: number })[] };
export type ReviewRequest = Omit<Schemas["ReviewRequest"], "transcripts"> & {
  transcripts?: readonly engine.Transcript[];
};
export type RollsRequest = Schemas["RollsRequest"];
export type Seat = Schemas["Seat"];
export type SeenMove = Schemas["SeenMove"];
export type SessionPage = Omit<Schemas["SessionPage"], "sessions"> & { sessions: SessionSummary[] };
export type SessionSummary = Joined<Schemas["SessionSummary"]>;
export type Setup = Joined<Schemas["Setup"]>;
export type Step = Joined<Schemas["Step"]>;
export type Update = Schemas["Update"];
export type Verification = Schemas["Verification"];
export type View = Joined<Schemas["View"]>;
export type Webhook = Omit<Schemas["Webhook"], "data"> & { data: Joined<Schemas["WebhookData"]> };
export type Working = Schemas["Working"];
export type SeatInvite = Schemas["SeatInvite"];
export type WebhookStatus = Schemas["WebhookStatus"];
export type NewPlayer = Schemas["NewPlayer"];
export type PlayerProfile = Schemas["PlayerProfile"];
export type PlayerRating = Schemas["PlayerRating"];
export type Queue = Joined<Schemas["Queue"]>;
export type Seek = Schemas["Seek"];
