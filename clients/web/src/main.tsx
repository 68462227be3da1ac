import { type ComponentChildren, render } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { path } from "./browser/address";
import { savingFails } from "./browser/storage";
import { gameOf } from "./games";
import { takeInviteFromAddress } from "./online/saved";
import { Brand } from "./parts/Brand";
import { DeadEnd } from "./parts/DeadEnd";
import { KeyForm } from "./parts/KeyForm";
import { Check } from "./screens/Check";
import { Home } from "./screens/Home";
import { Join } from "./screens/Join";
import { LocalGame } from "./screens/LocalGame";
import { OnlineGame } from "./screens/OnlineGame";
import { Setup } from "./screens/Setup";
import { needsKey } from "./service";

function screenAt([screen, id = "", ...rest]: string[]): ComponentChildren {
  const game = gameOf(id);
  if (!screen) return <Home />;
  if (screen === "new" && game) return <Setup game={game} wanted={rest[0]} />;
  if (screen === "game") return <LocalGame id={id} />;
  if (screen === "join") return <Join id={id} />;
  if (screen === "table") return <OnlineGame id={id} slot={rest[0]} />;
  if (screen === "watch") return <OnlineGame id={id} />;
  if (screen === "check") return <Check kind={id} id={rest[0]} slot={rest[1]} />;
  return <DeadEnd title="Nothing at this address">If someone sent you the link, see that you have all of it.</DeadEnd>;
}

function Screen() {
  const [error] = useErrorBoundary(reportError);
  useEffect(() => scrollTo(0, 0), []);
  if (error) return <DeadEnd title="Something went wrong">Your games are kept. Reload the page to try again.</DeadEnd>;
  return screenAt(path.value);
}

function Page() {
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
        <Screen key={path.value.join("/")} />
      </main>
      <footer>
        <a href="docs">Build your own on the API</a>
        <a href="checker.html">Download the checker</a>
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

path.subscribe(takeInviteFromAddress);
render(<Page />, document.body);

// Browsers offer this only on https and localhost. Without it, all that is lost is reloading with no network.
navigator.serviceWorker?.register("worker.js").catch(() => undefined);
