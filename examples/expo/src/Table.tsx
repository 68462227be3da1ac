import type { Action, Description } from "dicewright";
import type { Player } from "dicewright/client";
import { useEffect, useState } from "react";
import { Text, View } from "react-native";
import { Cups } from "./Cups";
import { Moves } from "./Moves";
import { Rating } from "./Rating";
import { StayAwake } from "./StayAwake";
import { descriptionOf, finish } from "./seat";
import type { Finished } from "./storage";
import { styles } from "./styles";
import { Verdict } from "./Verdict";

// With a longer clock, people put the phone away between moves.
const SHORT_CLOCK_SECONDS = 600;

interface Props {
  link: string;
  player: Player;
  onTrouble: (error?: Error) => void;
}

export function Table({ link, player, onTrouble }: Props) {
  const [view, setView] = useState(player.view);
  const [lines, setLines] = useState<string[]>([]);
  const [drawn, setDrawn] = useState<{ version: number; description: Description }>();
  const [playedAt, setPlayedAt] = useState<number>();
  const [finished, setFinished] = useState<Finished>();

  useEffect(() => {
    const closed = new AbortController();
    const { signal } = closed;
    // Watching also answers a lockstep table's locks, so it goes on during the others' turns.
    async function follow() {
      for await (const seen of player.watch({ signal })) {
        const news = seen.updates.flatMap((update) => update.events.map((event) => event.text));
        setLines((before) => [...before, ...news].slice(-6));
        setView(seen);
      }
      await finish(link, player, setFinished);
    }
    follow().catch((error) => signal.aborted || onTrouble(error));
    return () => closed.abort();
  }, [link, player, onTrouble]);

  useEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    descriptionOf(link, view, signal).then(
      (description) => signal.aborted || setDrawn({ version: view.version, description }),
      (error) => signal.aborted || onTrouble(error),
    );
    return () => outdated.abort();
  }, [link, view, onTrouble]);

  const description = drawn?.version === view.version ? drawn.description : undefined;
  const movesMade = view.state.moves_made;
  const playing = view.status !== "finished" && !view.seats[player.seat].resigned;
  const hurried = view.lockstep || (view.clock && view.clock.seconds <= SHORT_CLOCK_SECONDS);

  async function play(action: Action) {
    onTrouble(undefined);
    setPlayedAt(movesMade);
    try {
      await player.act(action, { movesMade, wait: false });
    } catch (error) {
      onTrouble(error as Error);
      setPlayedAt(undefined);
    }
  }

  return (
    <View style={styles.part}>
      {playing && hurried && <StayAwake warning="The clock does not stop if you lock the phone or leave the app." />}
      <Text>{`You have seat ${player.seat}. The table is ${view.status}.`}</Text>
      {view.queue && <Text>{`You play ${opponentsOf(player)}.`}</Text>}
      <Text>{lines.join("\n")}</Text>
      {drawn && <Cups description={drawn.description} mine={player.seat} />}
      {view.to_move === player.seat && playedAt !== movesMade && (
        <Moves key={movesMade} legal={view.legal_moves} description={description} play={play} />
      )}
      {view.queue && view.result && <Rating link={link} view={view} onTrouble={onTrouble} />}
      {finished && <Verdict finished={finished} onTrouble={onTrouble} />}
    </View>
  );
}

/** A computer is always shown as one. */
function opponentsOf({ view, seat }: Player): string {
  const others = view.seats.filter((_, at) => at !== seat);
  return others.map(({ computer, name }) => (computer ? "a computer" : (name ?? "a guest"))).join(", ");
}
