import { activateKeepAwakeAsync, deactivateKeepAwake } from "expo-keep-awake";
import { useEffect, useId } from "react";
import { Text } from "react-native";

/** A locked phone answers nothing, so it drops out of a queue, and loses a game on time. */
export function StayAwake({ warning }: { warning: string }) {
  const tag = useId();
  // Not `useKeepAwake`: in a browser, it never lets go of a lock that is granted after a short wait has ended.
  useEffect(() => {
    const granted = activateKeepAwakeAsync(tag).catch(() => {}); // the warning is shown either way
    return () => void granted.then(() => deactivateKeepAwake(tag)).catch(() => {});
  }, [tag]);
  return <Text>{warning}</Text>;
}
