import type { View } from "dicewright/client";
import { useEffect, useState } from "react";
import { Text } from "react-native";
import { ratingAfter } from "./match";

interface Props {
  link: string;
  /** Of a queue's game that has ended. */
  view: View;
  onTrouble: (error: Error) => void;
}

export function Rating({ link, view, onTrouble }: Props) {
  const [line, setLine] = useState("");
  useEffect(() => {
    const closed = new AbortController();
    const { signal } = closed;
    ratingAfter(link, view, signal).then(setLine, (error) => signal.aborted || onTrouble(error));
    return () => closed.abort();
  }, [link, view, onTrouble]);
  return <Text>{line}</Text>;
}
