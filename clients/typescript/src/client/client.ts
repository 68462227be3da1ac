/** The client. To the other routes it adds those of a player, and the quick match that is made of them. */

import { type Join, Seeker, seekPath } from "../driver/seeker.js";
import type { Ticket } from "../proof/documents.js";
import type * as d from "./documents.js";
import { type CallOptions, type PageOptions, pathName } from "./link.js";
import { Player } from "./player.js";
import { readTicket } from "./proofs.js";
import { type QuickMatchOptions, runQuickMatch } from "./quick-match.js";
import { type ResumeOptions, Routes } from "./routes.js";
import { Runner } from "./runner.js";

export interface NewPlayerOptions extends CallOptions {
  name?: string;
  /** The app whose guest this is. The default is the service's own. */
  app?: string;
  /** With an app's key, the user to make a token for. */
  user?: string;
}

export interface PlayerSessionOptions extends PageOptions {
  status?: "waiting" | "playing" | "finished";
}

const ME = "/v1/players/me";
// Not a field, so that logging a client logs no player's token.
const unsettledOf = new WeakMap<Client, Map<string, Ticket>>();

export class Client extends Routes {
  /** Make a guest. Keep the `token` as you would a password: it is the player, and is never shown again. */
  createPlayer({ signal, ...body }: NewPlayerOptions = {}): Promise<d.NewPlayer> {
    return this.post("/v1/players", body, { signal });
  }

  getPlayer(token: string, options?: CallOptions): Promise<d.PlayerProfile> {
    return this.get(ME, { ...options, token });
  }

  renamePlayer(token: string, name: string, options?: CallOptions): Promise<d.PlayerProfile> {
    return this.send("PATCH", ME, { name }, { ...options, token });
  }

  /** Erase the player. The token stops working. */
  async deletePlayer(token: string, options?: CallOptions): Promise<void> {
    await this.send("DELETE", ME, undefined, { ...options, token });
  }

  /** One page of the player's tables, newest first. */
  listPlayerSessions(token: string, { signal, ...query }: PlayerSessionOptions = {}): Promise<d.SessionPage> {
    return this.get(`${ME}/sessions`, { query, token, signal });
  }

  async listQueues({ app, signal }: CallOptions & { app?: string } = {}): Promise<d.Queue[]> {
    return (await this.get<{ queues: d.Queue[] }>("/v1/queues", { query: { app }, signal })).queues;
  }

  /** One request for a match, which may `wait` some seconds for it. `quickMatch` does all the rest too. */
  async seek(token: string, queue: string, { wait, signal }: CallOptions & { wait?: number } = {}): Promise<d.Seek> {
    return this.send("PUT", seekPath(pathName("queue", queue)), undefined, { query: { wait }, token, signal });
  }

  async leaveQueue(token: string, queue: string, options?: CallOptions): Promise<void> {
    await this.send("DELETE", seekPath(pathName("queue", queue)), undefined, { ...options, token });
  }

  /**
   * Wait in a queue for as long as it takes, and join fairly. The player's game has started.
   * An abort leaves the queue, and then throws. If the game had started by then, you get the player after all.
   */
  async quickMatch(token: string, queue: string, options: QuickMatchOptions = {}): Promise<Player> {
    const { lockstep, ticket, save } = options;
    const sought = { token, queue: pathName("queue", queue), lockstep, keys: this.keys };
    const join: Join = (patience, wanted, saved, sitting) => this.lobby.join(patience, wanted, save, saved, sitting);
    const unsettled = unsettledOf.get(this) ?? new Map<string, Ticket>();
    unsettledOf.set(this, unsettled);
    const [seeker, runner] = [new Seeker(this.link, sought, join, unsettled), new Runner(this.link, options)];
    return new Player(await runQuickMatch(runner, seeker, ticket ? readTicket(ticket) : undefined, options), runner);
  }

  /**
   * Take a seat over from a lost device, by the player's token. Its proof begins here, so at best it is `consistent`.
   * A lockstep seat throws `CannotReclaim`, since its secret stayed behind.
   */
  async reclaim(id: string, token: string, options: ResumeOptions = {}): Promise<Player> {
    const runner = new Runner(this.link, options);
    const task = this.lobby.reclaim(this.link.patience, id, token, options.save, this.keys);
    return new Player(await runner.run(task, options.signal), runner);
  }
}
