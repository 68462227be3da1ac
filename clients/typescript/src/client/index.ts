/**
 * A client for the Dicewright service, which plays fair and checks that the server did.
 *
 *     const client = new Client("http://127.0.0.1:8000");
 *     const table = await client.createSession({ game: "sevens", players: 2, computers: [{ seat: 1 }] });
 *     const player = await client.join(table.id, table.invite, { name: "Ada" });
 *     for await (const view of player.turns()) await player.act(view.legal_moves[0]);
 *     (await player.verify()).verdict; // "verified"
 */

export type { Proof, Ticket } from "../proof/documents.js";
export { AppClient, type SessionFilter } from "./apps.js";
export type { Claim } from "./claims.js";
export { Client, type NewPlayerOptions, type PlayerSessionOptions } from "./client.js";
export type * from "./documents.js";
export * from "./errors.js";
export type { BoardOptions, CallOptions, ChangeOptions, ClientOptions, Exchange, Fetch, PageOptions } from "./link.js";
export type { components } from "./openapi.js";
export type { Player, WatchOptions } from "./player.js";
export { proofOf, verifyTicket } from "./proofs.js";
export type { QuickMatchOptions } from "./quick-match.js";
export type { JoinOptions, LookOptions, ResumeOptions, ViewerOptions } from "./routes.js";
export type { Save } from "./runner.js";
