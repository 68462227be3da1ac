import type { Action, Description, Picker as Range } from "dicewright";
import { useState } from "react";
import { Button, Text, View } from "react-native";
import { styles } from "./styles";

interface Props {
  picker: Range;
  labels: Description["labels"];
  play: (action: Action) => void;
}

/** Moves that differ only in their numbers. Not every combination is legal: `labels` lists those that are. */
export function Picker({ picker, labels, play }: Props) {
  const legal = labels.filter(({ action }) => action.numbers && restOf(action) === restOf(picker.action));
  const [numbers, setNumbers] = useState(legal[0].action.numbers ?? {});
  const chosen = legal.find(({ action }) =>
    picker.numbers.every(({ name }) => action.numbers?.[name] === numbers[name]),
  );
  return (
    <View style={styles.part}>
      {picker.numbers.map(({ name, values }) => {
        const stepper = (title: string, says: string, value?: number) => (
          <Button
            title={title}
            accessibilityLabel={`${says} ${name}`}
            disabled={value === undefined}
            onPress={() => setNumbers({ ...numbers, [name]: value ?? numbers[name] })}
          />
        );
        const at = values.indexOf(numbers[name]);
        return (
          <View key={name} style={styles.row}>
            <Text style={styles.name}>{`${name} ${numbers[name]}`}</Text>
            {stepper("−", "lower", values[at - 1])}
            {stepper("+", "raise", values[at + 1])}
          </View>
        );
      })}
      <Button
        testID="picked"
        title={chosen?.label ?? `${picker.label}: not allowed now`}
        disabled={!chosen}
        onPress={() => chosen && play(chosen.action)}
      />
    </View>
  );
}

const restOf = ({ numbers: _, ...rest }: Action) => JSON.stringify(Object.entries(rest).sort());
