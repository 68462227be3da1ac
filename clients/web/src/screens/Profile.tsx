import { type NewPlayer, Unauthorized } from "dicewright/client";
import { useState } from "preact/hooks";
import { useScene } from "../browser/taps";
import { Heading } from "../parts/Heading";
import { useAnswer } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { BringIn, OtherProfiles } from "../profile/BringIn";
import { Leaving } from "../profile/Leaving";
import { MoveOut } from "../profile/MoveOut";
import { PastGames } from "../profile/PastGames";
import { Ratings } from "../profile/Ratings";
import { Renaming } from "../profile/Renaming";
import { Forgotten } from "../strangers/Forgotten";
import { explainForPlayer, profileOf } from "../strangers/profiles";
import { me } from "../strangers/saved";
import { tamed, visible } from "../words";

export function Profile() {
  const player = me();
  const [farewell, setFarewell] = useState("");
  useScene(player?.user);
  // The key gives the new heading the focus, since the button that was pressed has gone.
  return (
    <div class="narrow profile" key={player?.user}>
      <Heading above={visible(player?.name) && "Your profile"}>
        {tamed(visible(player?.name)) || "Your profile"}
      </Heading>
      {player ? (
        <Own player={player} left={setFarewell} />
      ) : (
        <p class="lead">
          {farewell || "No profile is in use on this device."} To make a new one, <a href="#/">play a stranger</a>.
        </p>
      )}
      <OtherProfiles />
      <BringIn />
    </div>
  );
}

function Own({ player, left }: { player: NewPlayer; left(farewell: string): void }) {
  const { answer: profile, error } = useAnswer(() => profileOf(player), player.token);
  useScene(profile ?? error);
  if (error instanceof Unauthorized) return <Forgotten player={player} />;
  if (!profile && !error) return <p class="loading">Finding your profile…</p>;
  return (
    <>
      <Notice>{Boolean(error) && explainForPlayer(error)}</Notice>
      {profile && (
        <>
          <Ratings ratings={profile.ratings} />
          <PastGames player={player} />
          <Renaming player={player} />
        </>
      )}
      <MoveOut player={player} />
      <Leaving player={player} left={left} />
    </>
  );
}
