import { Die } from "../dice/Die";
import { Heading } from "./Heading";

/** Says why there is nothing to show, and what to do instead. */
export function DeadEnd({ title, children }: { title: string; children: string }) {
  return (
    <div class="dead-end">
      <Die face={1} />
      <Heading>{title}</Heading>
      <p>{children}</p>
      <a class="button primary" href="#/">
        Pick a game
      </a>
    </div>
  );
}

export function Expired() {
  return (
    <DeadEnd title="This table is gone">
      It has expired, or the server was restarted, or the link is not whole. Open a new table, or ask for a new link.
    </DeadEnd>
  );
}
