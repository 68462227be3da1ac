import { type ComponentChildren, render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { path } from "./browser/address";
import { savingFails } from "./browser/storage";
import { guardTaps, useScene } from "./browser/taps";
import { gameOf, isTray } from "./games";
import { savedGames } from "./local/saved";
import { Elsewhere } from "./online/Elsewhere";
import { takeInviteFromAddress } from "./online/saved";
import { Brand } from "./parts/Brand";
import { DeadEnd } from "./parts/DeadEnd";
import { KeyForm } from "./parts/KeyForm";
import { namesAt } from "./records/addresses";
import { BoardRecord } from "./screens/BoardRecord";
import { Check } from "./screens/Check";
import { Home } from "./screens/Home";
import { Join } from "./screens/Join";
import { Leaderboard } from "./screens/Leaderboard";
import { LocalGame } from "./screens/LocalGame";
import { NewTray } from "./screens/NewTray";
import { OnlineGame } from "./screens/OnlineGame";
import { RealDice } from "./screens/RealDice";
import { RollLink } from "./screens/RollLink";
import { Setup } from "./screens/Setup";
import { listing, needsKey } from "./service";
import { Lazily } from "./strangers/Lazily";

function screenAt([screen, id = "", ...rest]: string[]): ComponentChildren {
  const game = gameOf(id);
  if (!screen) return <Home />;
  if (screen === "tray" || (screen === "new" && isTray(id))) return <NewTray />;
  if (screen === "roll") return <RollLink id={id} move={rest[0]} />;
  if (screen === "new" && game) return <Setup game={game} wanted={rest[0]} />;
  if (screen === "new" && listing.value) return <p class="loading">Finding the game…</p>;
  // A game that another tab forgets is closed here too.
  if (screen === "game") return <LocalGame id={id} key={savedGames.has(id)} />;
  if (screen === "join") return <Join id={id} />;
  if (screen === "table") return <OnlineGame id={id} slot={rest[0]} />;
  if (screen === "watch") return <OnlineGame id={id} />;
  if (screen === "check") return <Check kind={id} id={rest[0]} slot={rest[1]} />;
  const [app, board, user] = (screen === "board" && namesAt([id, ...rest])) || [];
  if (board) return user ? <BoardRecord app={app} name={board} user={user} /> : <Leaderboard app={app} name={board} />;
  if (screen === "queue") return <Lazily>{({ QuickMatch }) => <QuickMatch name={id} />}</Lazily>;
  if (screen === "profile") return <Lazily>{({ Profile }) => <Profile />}</Lazily>;
  if (screen === "dice") return <RealDice />;
  return <DeadEnd title="Nothing at this address">If someone sent you the link, see that you have all of it.</DeadEnd>;
}

function Screen() {
  const [error] = useErrorBoundary((thrown) => reportError(thrown)); // Preact would call it as its own method
  useLayoutEffect(() => void scrollTo(0, 0), []);
  if (error) return <DeadEnd title="Something went wrong">Your games are kept. Reload the page to try again.</DeadEnd>;
  return screenAt(path.value);
}

function Page() {
  useScene(path.value);
  return (
    <>
      <header class="masthead">
        <a href="#/">
          <Brand />
        </a>
        <nav aria-label="Site">
          <a href="#/">Play</a>
          <a href="#/check">Check a game</a>
        </nav>
      </header>
      <main>
        {savingFails.value && (
          <p class="notice" role="alert">
            This browser’s storage is full or switched off. You can play on, but a reload will lose the game.
          </p>
        )}
        {needsKey.value && <KeyForm />}
        <Elsewhere />
        <Screen key={path.value} />
      </main>
      <footer>
        <a href="#/dice">Test real dice</a>
        <a href="docs">Build your own on the API</a>
        <a href="checker.html">Download the checker</a>
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

guardTaps();
path.subscribe(takeInviteFromAddress);
render(<Page />, document.body);

// Browsers offer this only on https and localhost. Without it, all that is lost is reloading with no network.
navigator.serviceWorker?.register("worker.js").catch(() => undefined);
