import type { Description } from "dicewright";
import { Text, View } from "react-native";
import { styles } from "./styles";

/** The dice of any game, with a row for each seat that holds some, and the game's notes. */
export function Cups({ description, mine }: { description: Description; mine: number }) {
  const dice = description.dice.map((die, id) => ({ ...die, id }));
  const holders = [...new Set(dice.map((die) => die.seat))];
  return (
    <View style={styles.part}>
      {holders.map((seat) => (
        <View key={seat ?? "table"} style={styles.row} testID={seat === undefined ? "dice" : `cup ${seat}`}>
          {seat !== undefined && <Text style={styles.name}>{seat === mine ? "You" : `Seat ${seat}`}</Text>}
          {dice
            .filter((die) => die.seat === seat)
            .map(({ id, face, hidden }) => (
              <Text
                key={id}
                style={[styles.die, hidden && styles.faceDown]}
                role="img"
                aria-label={hidden ? "face down" : `${face}`}
              >
                {hidden ? "?" : face}
              </Text>
            ))}
        </View>
      ))}
      {description.notes.length > 0 && <Text>{description.notes.join("\n")}</Text>}
    </View>
  );
}
