/** A game that runs in this browser, on the embedded engine. */

import { computed, signal } from "@preact/signals";
import { type Action, MoreDiceNeeded, RulesError, type State, type Step, start, step } from "dicewright";
import { HOME } from "../browser/address";
import { claim } from "../browser/claims";
import { apiKey } from "../browser/preferences";
import { sleep } from "../browser/sleep";
import { explain } from "../service";
import { Playback, readingTime } from "../table/playback";
import { summarise } from "../table/summary";
import { type Exchange, type Happening, namesOf, type Player, type Table } from "../table/table";
import { Trouble } from "../trouble";
import { choose } from "./computer";
import { type SavedGame, savedGames } from "./saved";

const WEAKENED =
  "The best computer needs the server, and will be back when the server answers. It plays at the normal level until then.";

export class LocalTable implements Table {
  readonly playback: Playback;
  readonly players;
  readonly sending = signal(false);
  readonly trouble = computed(() => this.refusal.value || this.setback.text.value);
  readonly exchange = signal<Exchange | undefined>(undefined);

  readonly unfinished = signal<Action | undefined>(undefined);

  /** The move before which a player last took the device. */
  private readonly takenAt = signal<number | undefined>(undefined);
  private now: Step;
  private readonly refusal = signal("");
  private readonly setback: Trouble;
  /** Of the tabs that have this game open, one plays the computer. */
  private readonly playsComputer;

  /** Throws a `RulesError` if the saved actions are not a game. */
  constructor(
    readonly id: string,
    public saved: SavedGame,
    private readonly closed: AbortSignal,
  ) {
    const names = namesOf(saved.players);
    this.players = signal(
      saved.players.map(({ computer }, at): Player => ({ name: names[at], computer, here: !computer })),
    );
    this.setback = new Trouble(closed);
    this.playsComputer = claim(`game:${id}`, closed);
    this.now = start(saved.setup);
    this.playback = new Playback(this.now, []);
    this.replay(saved);
    savedGames.watch(id, () => this.catchUp(), closed);
    this.playsComputer.subscribe(() => void this.letComputerMove());
  }

  play(action: Action, ours = true): void {
    const before = this.now.state;
    this.refusal.value = "";
    try {
      this.now = step(before, action);
    } catch (error) {
      if (error instanceof MoreDiceNeeded) this.keep(this.saved.actions, action);
      else if (error instanceof RulesError) this.refusal.value = explain(error);
      else throw error;
      return;
    }
    this.keep([...this.saved.actions, action]);
    this.exchange.value = asExchange(before, action, this.now);
    this.playback.add({ happening: asHappening(before, action, this.now), standing: this.now, ours });
    void this.letComputerMove();
  }

  /** The seat that the device must be handed to before play goes on. With real dice, one person may tap for all. */
  get awaited(): number | undefined {
    const { standing, history, behind } = this.playback;
    const { state, to_move } = standing.value;
    const isPerson = (seat?: number) => seat !== undefined && this.players.value[seat].here;
    if (this.saved.setup.table_dice || behind.value || this.takenAt.value === state.moves_made) return undefined;
    const holder = history.value.filter(({ seat }) => isPerson(seat)).at(-1)?.seat ?? to_move;
    return isPerson(to_move) && to_move !== holder ? to_move : undefined;
  }

  handOver(): void {
    this.takenAt.value = this.playback.standing.value.state.moves_made;
  }

  /** On real dice: takes back the last face that was tapped in, or else the last move. */
  undo(): void {
    const { actions, unfinished } = this.saved;
    const last = unfinished ?? actions.at(-1);
    if (!unfinished) this.replay({ ...this.saved, actions: actions.slice(0, -1) });
    // One wrong face should not cost all the others.
    this.keep(this.saved.actions, last?.thrown?.length ? { ...last, thrown: last.thrown.slice(0, -1) } : undefined);
  }

  private keep(actions: Action[], unfinished?: Action): void {
    const summary = summarise(this.now, namesOf(this.saved.players));
    this.saved = { ...this.saved, actions, over: Boolean(this.now.result), unfinished, summary };
    this.unfinished.value = unfinished;
    if (savedGames.get(this.id)) savedGames.put(this.id, this.saved); // unless another tab has forgotten it
  }

  private catchUp(): void {
    this.replay(savedGames.get(this.id) ?? this.saved);
    void this.letComputerMove();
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
  }

  private async letComputerMove(): Promise<void> {
    const { now } = this;
    const level = now.to_move === undefined ? undefined : this.saved.players[now.to_move].computer;
    if (!level || !this.playsComputer.peek()) return;
    const [{ action, advised, failure }] = await Promise.all([choose(now, level), sleep(readingTime() / 2000)]);
    // Meanwhile the screen may have closed, or another tab taken over.
    if (this.closed.aborted || this.now !== now || !this.playsComputer.peek()) return;
    if (failure) this.setback.report(failure, WEAKENED);
    else if (advised) this.setback.clear();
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
