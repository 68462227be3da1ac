import { useCallback, useEffect, useState } from "react";
import { Button, Text, TextInput, View } from "react-native";
import { KeptGames } from "./KeptGames";
import type { Seated } from "./match";
import { Play } from "./Play";
import { sit } from "./seat";
import { forgetLink, lastLink, rememberLink } from "./storage";
import { styles } from "./styles";
import { Table } from "./Table";

export function Online() {
  const [link, setLink] = useState("");
  const [joining, setJoining] = useState(true);
  const [seated, setSeated] = useState<Seated>();
  const [trouble, setTrouble] = useState<Error>();

  const join = useCallback(async (typed: string) => {
    const link = typed.trim();
    setLink(link);
    setTrouble(undefined);
    setJoining(true);
    try {
      const player = await sit(link);
      if (player.view.status !== "finished") await rememberLink(link);
      setSeated({ link, player });
    } catch (error) {
      setTrouble(error as Error);
    }
    setJoining(false);
  }, []);

  useEffect(() => {
    lastLink()
      .then((last) => (last ? join(last) : undefined), setTrouble)
      .finally(() => setJoining(false));
  }, [join]);

  function close() {
    setSeated(undefined);
    setTrouble(undefined);
    forgetLink().catch(setTrouble);
  }

  return (
    <View style={styles.part} testID="online">
      <Text style={styles.heading} role="heading">
        Play online
      </Text>
      {seated ? (
        <>
          <Table {...seated} onTrouble={setTrouble} />
          <Button title="Close the table" onPress={close} />
        </>
      ) : (
        <>
          <Play disabled={joining} onBusy={setJoining} onSeated={setSeated} onTrouble={setTrouble} />
          <TextInput
            style={styles.field}
            aria-label="Invite link"
            placeholder="Paste an invite link"
            autoCapitalize="none"
            autoCorrect={false}
            editable={!joining}
            value={link}
            onChangeText={setLink}
          />
          <Button title="Join" disabled={joining} onPress={() => join(link)} />
        </>
      )}
      {trouble && (
        <Text style={styles.trouble} role="alert">
          {trouble.message}
        </Text>
      )}
      {!seated && !joining && <KeptGames open={join} onTrouble={setTrouble} />}
    </View>
  );
}
