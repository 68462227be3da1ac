import type { Action, Description } from "dicewright";
import { useState } from "react";
import { Button, View } from "react-native";
import { Picker } from "./Picker";
import { styles } from "./styles";

interface Props {
  legal: Action[];
  /** Moves with numbers are drawn from its pickers. */
  description?: Description;
  play: (action: Action) => void;
}

/** A button for each legal move, in any game. Where a move lists dice or numbers, the player picks which. */
export function Moves({ legal, description, play }: Props) {
  const buttons = legal.filter((action) => !action.numbers);
  const [picked, setPicked] = useState<number[]>([]);
  const dice = (legal.find((action) => action.type === "reroll")?.faces ?? []).map((face, id) => ({ face, id }));
  const faces = dice.filter((die) => picked.includes(die.id)).map((die) => die.face);
  const toggle = (id: number) => setPicked(picked.includes(id) ? picked.filter((it) => it !== id) : [...picked, id]);
  return (
    <View style={styles.part}>
      <View style={styles.row}>
        {dice.map(({ face, id }) => (
          <Button key={id} title={picked.includes(id) ? `✓ ${face}` : `${face}`} onPress={() => toggle(id)} />
        ))}
      </View>
      {description?.pickers?.map((picker) => (
        <Picker key={JSON.stringify(picker)} picker={picker} labels={description.labels} play={play} />
      ))}
      <View style={styles.row}>
        {buttons.map((action) =>
          action.type === "reroll" ? (
            <Button key="reroll" title="reroll" disabled={!faces.length} onPress={() => play({ ...action, faces })} />
          ) : (
            <Button key={titleOf(action)} title={titleOf(action)} onPress={() => play(action)} />
          ),
        )}
      </View>
    </View>
  );
}

function titleOf({ type, ...details }: Action): string {
  return [type, ...Object.entries(details).flat()].join(" ").replace(/_/g, " ");
}
