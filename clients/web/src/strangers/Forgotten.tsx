import type { NewPlayer } from "dicewright/client";
import { dropPlayer } from "./saved";

/** For a token that the server does not know. It is kept until the player says, in case the server is at fault. */
export function Forgotten({ player }: { player: NewPlayer }) {
  return (
    <section class="panel" aria-label="Unknown profile">
      <h2>This server no longer knows your profile</h2>
      <p role="status">
        It was erased, perhaps from another device, or it went unused for too long. You can start a new one, with new
        ratings. The games that this browser has kept stay.
      </p>
      <button type="button" class="primary" onClick={() => dropPlayer(player.user)}>
        Start afresh
      </button>
    </section>
  );
}
