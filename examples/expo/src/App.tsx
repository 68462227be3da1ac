import { ScrollView } from "react-native";
import { Offline } from "./Offline";
import { Online } from "./Online";
import { Secrets } from "./Secrets";
import { styles } from "./styles";

export function App() {
  return (
    <ScrollView contentContainerStyle={styles.screen} keyboardShouldPersistTaps="handled">
      <Offline />
      <Secrets />
      <Online />
    </ScrollView>
  );
}
