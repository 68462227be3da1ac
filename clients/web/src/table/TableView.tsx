import type { Action } from "dicewright";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DuelBoard } from "../boards/DuelBoard";
import { useDescription } from "../boards/description";
import { PlainBoard } from "../boards/PlainBoard";
import { PoolBoard } from "../boards/PoolBoard";
import { SevensBoard } from "../boards/SevensBoard";
import { hints } from "../browser/preferences";
import { useScene } from "../browser/taps";
import { familyOf, gameOf, nameOf, nameParts } from "../games";
import { Dialog } from "../parts/Dialog";
import { Heading } from "../parts/Heading";
import { Notice } from "../parts/Notice";
import { Commentary, nameThen } from "./Commentary";
import { Drawer } from "./Drawer";
import { Ending } from "./Ending";
import { useFocusOnMoves } from "./focus";
import { Hints } from "./Hints";
import { Rules } from "./Rules";
import { Scoreboard } from "./Scoreboard";
import { colourOf, standIn, type Table } from "./table";

const BOARDS = { pool: PoolBoard, sevens: SevensBoard, duel: DuelBoard, roller: PlainBoard, other: PlainBoard };
const UNDESCRIBED = "The server did not say how the game now stands. Play goes on with plain buttons.";

interface Props {
  table: Table;
  /** More buttons, beside those for the rules and hints. */
  tools?: ComponentChildren;
  /** Shown beside whose turn it is. */
  aside?: ComponentChildren;
  /** A move that is chosen, but not yet made. */
  begun?: Action;
  /** Takes the place of the moves. */
  instead?: ComponentChildren;
  /** What to say while a move is chosen and its dice are yet to come. */
  throwing?: ComponentChildren;
  /** What to offer once the game is over. */
  afterwards: ComponentChildren;
  /** A rated game has no hints. */
  isRated?: boolean;
}

/** The playing screen, for any game at any table. */
export function TableView({ table, tools, aside, begun, instead, throwing, afterwards, isRated }: Props) {
  const [open, setOpen] = useState<"rules" | "drawer">();
  const area = useFocusOnMoves();
  const { playback } = table;
  const [standing, history, players] = [playback.standing.value, playback.history.value, table.players.value];
  const { state, to_move, legal_moves, result } = standing;
  const [landing, behind] = [playback.landing.value, playback.behind.value];
  const moves = history.filter((happening) => happening.move);
  const described = useDescription(standing, moves);
  // While dice are in the air, it is still the turn of whoever threw them.
  const seat = landing ? moves.at(-1)?.seat : result ? undefined : (to_move ?? state.position.seat);
  const mover = seat === undefined ? undefined : players[seat];
  const ours = mover?.here && !mover.resigned;
  const name = mover && (mover.resigned ? standIn(mover.name) : mover.name);
  const choosing = Boolean(ours && to_move !== undefined && !behind && !table.sending.value && !instead && !throwing);
  const awaited = !behind && throwing;
  const onlyOneHere = players.filter((player) => player.here).length === 1;
  const nameOfLast = (seat: number) =>
    nameThen(history, history.lastIndexOf(moves[moves.length - 1]), seat, players[seat]);
  const Board = BOARDS[familyOf(state.game)];
  const game = gameOf(state.game);
  const hasAdvice = !isRated && game?.advice !== false;
  const [family, variant] = nameParts(state.game);
  const play = table.play.bind(table);
  const ended = result && !behind;
  useScene(choosing ? `move ${state.moves_made}` : instead ? "instead" : ended ? "ended" : "waiting");
  useScene(hints.get());
  const trouble = table.trouble.value || (described.failed && !ended && UNDESCRIBED);
  const isCovered = described.description?.dice.some(({ hidden }) => hidden) ?? false;
  // On a phone the moves and hints lie over the foot of the tray, unless what is above it is scrolled away.
  useEffect(() => {
    if (!ended && !begun) area.current?.querySelector(".tray")?.scrollIntoView({ block: "nearest" });
  }, [hints.get(), trouble, isCovered]);

  return (
    <div
      class={`playing ${familyOf(state.game)} ${game?.hidden ? "secrets" : ""}`}
      data-moves={state.moves_made}
      aria-busy={table.sending.value}
    >
      <Heading above={variant && family}>{variant ?? family}</Heading>

      <div class="play-area" ref={area}>
        <Scoreboard
          standing={{ ...standing, to_move: seat }}
          players={players}
          scores={described.description?.scores}
        />
        <Notice>{trouble}</Notice>
        {ended && (
          <Ending standing={standing} result={result} players={players}>
            {afterwards}
          </Ending>
        )}
        <div class={`turn ${colourOf(seat ?? 0)}`}>
          <p role="status">
            {!mover && "Game over"}
            {mover && (ours && onlyOneHere ? "Your turn" : [<bdi key="name">{name}</bdi>, "’s turn"])}
          </p>
          {aside}
        </div>
        <Board
          {...{ state, described, moves, landing, players, nameOfLast, play, begun }}
          mover={seat}
          offered={choosing ? legal_moves : []}
        >
          {instead}
          {(awaited || table.sending.value) && <p class="waiting">{awaited || "Sending…"}</p>}
          {mover && !ours && !awaited && !table.sending.value && (
            <p class="waiting">
              <span>
                <bdi>{name}</bdi> is playing…
              </span>
              {behind && (mover.computer || mover.resigned || game?.hidden) && (
                <button type="button" class="chip" onClick={() => playback.skip()}>
                  Skip ahead
                </button>
              )}
            </p>
          )}
        </Board>
      </div>

      <div class="tools">
        <button type="button" class="chip" onClick={() => setOpen("rules")}>
          Rules
        </button>
        {hasAdvice && (
          <button
            type="button"
            class="chip"
            aria-pressed={!!hints.get()}
            onClick={() => hints.set(hints.get() ? "" : "on")}
          >
            Hints
          </button>
        )}
        {tools}
        <button type="button" class="chip" onClick={() => setOpen("drawer")}>
          API
        </button>
      </div>

      <div class="side">
        {hasAdvice && hints.get() && !ended && !begun && <Hints state={choosing ? state : undefined} play={play} />}

        <Commentary
          history={landing ? history.slice(0, -1) : history}
          players={players}
          checked={table.checksRolls?.value}
        />
      </div>

      {open === "rules" && (
        <Dialog title={nameOf(state.game)} close={() => setOpen(undefined)}>
          {game ? <Rules game={game} options={state.options} /> : <p>The server has not sent this game’s rules.</p>}
        </Dialog>
      )}
      {open === "drawer" && (
        <Dialog drawer title="Behind the last move" close={() => setOpen(undefined)}>
          <Drawer exchange={table.exchange.value} />
        </Dialog>
      )}
    </div>
  );
}
