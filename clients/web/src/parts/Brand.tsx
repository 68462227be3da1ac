import { Die } from "../dice/Die";

export function Brand() {
  return (
    <span class="brand">
      <Die face={5} />
      Dicewright
    </span>
  );
}
