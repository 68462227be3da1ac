import { useCallback, useEffect, useState } from "react";
import { Button, Text, View } from "react-native";
import { finishIfOver } from "./seat";
import { allKept, deleteGame, type Kept } from "./storage";
import { styles } from "./styles";
import { Verdict } from "./Verdict";

interface Props {
  open: (link: string) => void;
  onTrouble: (error: Error) => void;
}

export function KeptGames({ open, onTrouble }: Props) {
  const [games, setGames] = useState<Kept[]>([]);
  const [doomed, setDoomed] = useState<string>();
  const list = useCallback(() => allKept().then(setGames, onTrouble), [onTrouble]);

  useEffect(() => {
    allKept().then((kept) => {
      setGames(kept);
      // A table that cannot be reached keeps its ticket, and opening it says why.
      for (const { link, ticket } of kept) if (ticket) finishIfOver(link).then(list, list);
    }, onTrouble);
  }, [list, onTrouble]);

  return games.map(({ link, ticket, finished }) => (
    <View key={link} style={styles.kept} testID="kept">
      <Text>{titleOf({ link, ticket, finished })}</Text>
      {finished && <Verdict finished={finished} onTrouble={onTrouble} />}
      {ticket && !finished && <Button title="Open the table" onPress={() => open(link)} />}
      {doomed === link ? (
        <View style={styles.row}>
          <Button title="Keep it" onPress={() => setDoomed(undefined)} />
          <Button
            title={finished ? "Delete the proof for good" : "Delete the seat for good"}
            onPress={() => deleteGame(link).then(list, onTrouble)}
          />
        </View>
      ) : (
        <Button title="Delete" onPress={() => setDoomed(link)} />
      )}
    </View>
  ));
}

function titleOf({ link, ticket, finished }: Kept): string {
  const game = finished?.proof.table?.game ?? ticket?.table?.game ?? "A game that cannot be read";
  // Without the invite, which is a secret.
  return `${game}, at ${link.replace(/#\/\w+\/([\w-]+).*/, " (table $1)")}`;
}
