import { RulesError } from "dicewright";
import { go } from "../browser/address";
import { REPEATS } from "../browser/taps";
import { HandOver } from "../local/HandOver";
import { Keypad } from "../local/Keypad";
import { LocalTable } from "../local/local-table";
import { newGame, savedGames } from "../local/saved";
import { DeadEnd } from "../parts/DeadEnd";
import { useLifetime } from "../parts/lifetime";
import { TableView } from "../table/TableView";

export function LocalGame({ id }: { id: string }) {
  const table = useLifetime((closed) => open(id, closed));
  if (!table) {
    return (
      <DeadEnd title="That game is not here">
        A game on one device is kept only in the browser that started it, and this one has no copy that it can read.
      </DeadEnd>
    );
  }
  const { setup, players, actions } = table.saved;
  const unfinished = table.unfinished.value;
  const started = table.playback.standing.value.state.moves_made > 0 || unfinished;
  const undo = setup.table_dice && (
    <button
      type="button"
      class="chip"
      aria-disabled={!started}
      data-repeats={REPEATS.steadily}
      onClick={() => table.undo()}
    >
      Undo
    </button>
  );
  const keypad = unfinished && (
    <Keypad table={table} action={unfinished}>
      {undo}
    </Keypad>
  );
  const next = table.awaited;
  const handOver = next !== undefined && (
    <HandOver seat={next} name={table.players.value[next].name} take={() => table.handOver()} />
  );
  return (
    <TableView
      table={table}
      begun={unfinished}
      instead={keypad || handOver}
      aside={!unfinished && undo}
      afterwards={
        <div class="moves">
          <button
            type="button"
            class="primary"
            onClick={() => go(`game/${newGame({ ...setup, seed: undefined }, players)}`)}
          >
            Play again
          </button>
          {actions.length > 0 && (
            <a class="button" href={`#/check/game/${id}`}>
              Check and review
            </a>
          )}
        </div>
      }
    />
  );
}

function open(id: string, closed: AbortSignal): LocalTable | undefined {
  const saved = savedGames.get(id);
  try {
    return saved && new LocalTable(id, saved, closed);
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
