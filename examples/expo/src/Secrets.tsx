import { type Action, describe, type GameEvent, observe, type Step, step, suggest } from "dicewright";
import { useState } from "react";
import { Button, Text, View } from "react-native";
import { liarsDice } from "../../liars-dice/liars-dice";
import { Cups } from "./Cups";
import { Moves } from "./Moves";
import { random } from "./random";
import { styles } from "./styles";

const ME = 0;

interface Playing {
  /** It holds every cup and the seed, so only what `observe` makes of it may be drawn. */
  whole: Step<unknown>;
  news: GameEvent[];
}

const newGame = (): Playing => ({ whole: liarsDice.start({ players: 2 }, { random }), news: [] });

/** The person's move, and then the computer's, until it is the person's turn again. */
function played(before: Step<unknown>, action: Action): Playing {
  let whole = step(before.state, action);
  const news = observe(whole, ME).events;
  while (!whole.result && whole.to_move !== ME) {
    whole = step(whole.state, suggest(whole.state));
    news.push(...observe(whole, ME).events);
  }
  return { whole, news };
}

export function Secrets() {
  const [{ whole, news }, setGame] = useState(newGame);
  const seen = observe(whole, ME);
  const description = describe(seen.state);
  return (
    <View style={styles.part} testID="secrets">
      <Text style={styles.heading} role="heading">
        Play Liar's Dice offline
      </Text>
      <Text>{news.map((event) => event.text).join("\n") || "Bid on what both cups hold, or call the last bid."}</Text>
      <Cups description={description} mine={ME} />
      <Moves
        key={seen.state.moves_made}
        legal={seen.legal_moves}
        description={description}
        play={(action) => setGame(played(whole, action))}
      />
      {seen.result && <Button title="Play again" onPress={() => setGame(newGame())} />}
    </View>
  );
}
