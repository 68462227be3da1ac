import { useEffect, useRef, useState } from "react";
import { Button, Text, TextInput, View } from "react-native";
import { findMatch, type Seated } from "./match";
import { StayAwake } from "./StayAwake";
import { lastService } from "./storage";
import { styles } from "./styles";

const SAYS = {
  connecting: "Connecting…",
  waiting: "Looking for an opponent…",
  matched: "Found one. Waiting for them to sit down…",
  cancelling: "Leaving the queue…",
};

interface Props {
  disabled: boolean;
  onBusy: (busy: boolean) => void;
  onSeated: (seated: Seated) => void;
  onTrouble: (error?: Error) => void;
}

/** The Play button, and the wait for a stranger. */
export function Play({ disabled, onBusy, onSeated, onTrouble }: Props) {
  const [url, setUrl] = useState("");
  const [status, setStatus] = useState<keyof typeof SAYS>();
  const seeking = useRef<AbortController>(undefined);

  useEffect(() => {
    lastService().then((last) => setUrl((typed) => typed || last || ""), onTrouble);
  }, [onTrouble]);

  useEffect(() => () => seeking.current?.abort(), []);

  async function play() {
    if (seeking.current) return; // a double tap
    seeking.current = new AbortController();
    const { signal } = seeking.current;
    onTrouble(undefined);
    onBusy(true);
    setStatus("connecting");
    try {
      // A cancel that comes once the game has started still gives the seat.
      onSeated(await findMatch(url, signal, setStatus));
    } catch (error) {
      if (!signal.aborted) onTrouble(error as Error);
    }
    seeking.current = undefined;
    setStatus(undefined);
    onBusy(false);
  }

  function cancel() {
    setStatus("cancelling");
    seeking.current?.abort();
  }

  return status ? (
    <View style={styles.part}>
      <Text role="status">{SAYS[status]}</Text>
      <StayAwake warning="You lose your place if you lock the phone or leave the app." />
      <Button title="Cancel" disabled={status === "cancelling"} onPress={cancel} />
    </View>
  ) : (
    <View style={styles.part}>
      <TextInput
        style={styles.field}
        aria-label="Service address"
        placeholder="The service's address"
        autoCapitalize="none"
        autoCorrect={false}
        inputMode="url"
        editable={!disabled}
        value={url}
        onChangeText={setUrl}
      />
      <Button title="Play" disabled={disabled} onPress={play} />
    </View>
  );
}
