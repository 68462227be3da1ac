import { StyleSheet } from "react-native";

export const styles = StyleSheet.create({
  screen: { gap: 40, padding: 20, paddingTop: 60, maxWidth: 520 },
  part: { gap: 12 },
  row: { flexDirection: "row", flexWrap: "wrap", alignItems: "center", gap: 8 },
  name: { minWidth: 64 },
  die: { minWidth: 36, padding: 6, borderWidth: 1, borderRadius: 6, fontSize: 18, textAlign: "center" },
  faceDown: { backgroundColor: "#444444", color: "#ffffff" },
  kept: { gap: 12, paddingTop: 12, borderTopWidth: 1, borderColor: "#767676" },
  heading: { fontSize: 22, fontWeight: "bold" },
  field: { borderWidth: 1, borderColor: "#767676", borderRadius: 4, padding: 10 },
  trouble: { color: "#b00020" },
});
