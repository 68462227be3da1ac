/** A game that runs in this browser, on the embedded engine. */

import { signal } from "@preact/signals";
import { type Action, MoreDiceNeeded, RulesError, type State, type Step, start, step } from "dicewright";
import { HOME } from "../browser/address";
import { apiKey } from "../browser/preferences";
import { Playback, readingTime } from "../table/playback";
import type { Exchange, Happening, Player, Table } from "../table/table";
import { choose } from "./computer";
import { type SavedGame, savedGames } from "./saved";

const WEAKENED =
  "The server is out of reach, and the best computer needs it to think. It plays at the normal level until then.";

export class LocalTable implements Table {
  readonly playback: Playback;
  readonly players;
  readonly sending = signal(false);
  readonly trouble = signal("");
  readonly exchange = signal<Exchange | undefined>(undefined);

  readonly unfinished = signal<Action | undefined>(undefined);

  private now: Step;

  /** Throws a `RulesError` if the saved actions are not a game. */
  constructor(
    readonly id: string,
    public saved: SavedGame,
    private readonly closed: AbortSignal,
  ) {
    this.players = signal<Player[]>(saved.players.map((player) => ({ ...player, here: !player.computer })));
    this.now = start(saved.setup);
    this.playback = new Playback(this.now, []);
    this.replay(saved);
    savedGames.watch(id, () => this.replay(savedGames.get(id) ?? this.saved), closed);
  }

  play(action: Action, ours = true): void {
    const before = this.now.state;
    try {
      this.now = step(before, action);
    } catch (error) {
      if (error instanceof MoreDiceNeeded) this.keep({}, action);
      else if (error instanceof RulesError) this.trouble.value = `That move was refused: ${error.detail}. Try another.`;
      else throw error;
      return;
    }
    this.keep({ actions: [...this.saved.actions, action], over: Boolean(this.now.result) });
    this.exchange.value = asExchange(before, action, this.now);
    this.playback.add({ happening: asHappening(before, action, this.now), standing: this.now, ours });
    void this.letComputerMove();
  }

  /** On real dice: takes back the last face that was tapped in, or else the last move. */
  undo(): void {
    const { actions, unfinished } = this.saved;
    const last = unfinished ?? actions.at(-1);
    if (!unfinished) this.replay({ ...this.saved, actions: actions.slice(0, -1) });
    // One wrong face should not cost all the others.
    this.keep({ over: false }, last?.thrown?.length ? { ...last, thrown: last.thrown.slice(0, -1) } : undefined);
  }

  private keep(changes: Partial<SavedGame>, unfinished?: Action): void {
    this.saved = { ...this.saved, ...changes, unfinished };
    this.unfinished.value = unfinished;
    savedGames.put(this.id, this.saved);
  }

  private replay(saved: SavedGame): void {
    let now: Step = start(saved.setup);
    let exchange: Exchange | undefined;
    const history = saved.actions.map((action) => {
      const before = now.state;
      now = step(before, action);
      exchange = asExchange(before, action, now);
      return asHappening(before, action, now);
    });
    this.saved = saved;
    this.now = now;
    this.exchange.value = exchange;
    this.unfinished.value = saved.unfinished;
    this.playback.reset(now, history);
    void this.letComputerMove();
  }

  private async letComputerMove(): Promise<void> {
    const { now } = this;
    const level = now.to_move === undefined ? undefined : this.saved.players[now.to_move].computer;
    if (!level) return;
    const pause = new Promise((resolve) => setTimeout(resolve, readingTime() / 2));
    const [{ action, weakened }] = await Promise.all([choose(now, level), pause]);
    // Meanwhile the screen may have closed, or another tab moved.
    if (this.closed.aborted || this.now !== now) return;
    if (weakened !== undefined) this.trouble.value = weakened ? WEAKENED : "";
    this.play(action, false);
  }
}

function asHappening(before: State, action: Action, { state, rolls, events }: Step): Happening {
  return { move: state.moves_made, seat: before.position.seat, action, rolls, events };
}

/** The call to the service that would give the same answer. */
function asExchange(state: State, action: Action, answer: Step): Exchange {
  const headers = { "Content-Type": "application/json", ...(apiKey.get() && { "X-API-Key": apiKey.get() }) };
  return {
    method: "POST",
    url: `${HOME}v1/step`,
    headers,
    body: JSON.stringify({ state, action }),
    answer,
    embedded: true,
  };
}
