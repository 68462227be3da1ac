import { type NewPlayer, NotFound, type Queue, Unauthorized } from "dicewright/client";
import { useState } from "preact/hooks";
import { useScene } from "../browser/taps";
import { familyOf, gameOf, goalOf, nameOf } from "../games";
import { LockstepWarning } from "../online/Clock";
import { useAttempt } from "../parts/attempt";
import { DeadEnd } from "../parts/DeadEnd";
import { Heading } from "../parts/Heading";
import { useAnswer, useLifetime } from "../parts/lifetime";
import { Notice } from "../parts/Notice";
import { explain, service } from "../service";
import { Forgotten } from "../strangers/Forgotten";
import { NameForm } from "../strangers/NameForm";
import { profileOf } from "../strangers/profiles";
import { ladderAddress, takeWish, useQueues } from "../strangers/queues";
import { become, me } from "../strangers/saved";
import { Waiting } from "../strangers/Waiting";
import { Rules } from "../table/Rules";
import { tamed, visible } from "../words";

const NAMELESS = "You play without a name, so the table calls you by a colour, such as Jade";
const SEAT_TAKEN = "You took your seat in another tab, or on another device. The game is there.";
const ELSEWHERE: Record<string, string> = {
  seek_ended: "You left the queue, in another tab or on another device.",
  already_matched: "Another game is about to begin for you, in another tab or on another device.",
  seat_taken: SEAT_TAKEN,
  table_full: SEAT_TAKEN,
};

export function QuickMatch({ name }: { name: string }) {
  const { queues, error } = useQueues();
  // A search outlasts a lost connection, so it must outlast the list too.
  const found = queues?.find(({ queue }) => queue === name);
  const [kept, keep] = useState<Queue>();
  if (found && !kept) keep(found);
  const queue = kept ?? found;
  const isWished = useLifetime(() => takeWish(name));
  if (queue) return <AtQueue queue={queue} isWished={isWished} />;
  if (error && !(error instanceof NotFound))
    return <DeadEnd title="No stranger can be found">{explain(error)}</DeadEnd>;
  if (error || queues)
    return <DeadEnd title="There is no such queue">This server does not match strangers for that game.</DeadEnd>;
  return <p class="loading">Finding the queue…</p>;
}

function AtQueue({ queue, isWished }: { queue: Queue; isWished: boolean }) {
  const player = me();
  // Who asked to play. A profile that another tab takes up meanwhile did not.
  const [seeker, setSeeker] = useState(isWished ? player?.user : undefined);
  const game = gameOf(queue.game);
  useScene(player?.user);
  return (
    <div class={`narrow ${familyOf(queue.game)}`}>
      <Heading above={nameOf(queue.game)}>Play a stranger</Heading>
      <p class="lead">{goalOf(queue.game, queue.options)}</p>
      {player ? (
        <Known key={player.user} player={player} queue={queue} atOnce={seeker === player.user} />
      ) : (
        <Newcomer arrived={setSeeker} />
      )}
      {queue.lockstep && <LockstepWarning seconds={queue.clock.seconds} />}
      {game && (
        <details>
          <summary>How to play</summary>
          <Rules game={game} options={queue.options} />
        </details>
      )}
    </div>
  );
}

function Newcomer({ arrived }: { arrived(user: string): void }) {
  const { attempt, busy, trouble } = useAttempt();
  async function create(name?: string): Promise<void> {
    const player = await service.createPlayer({ name });
    arrived(player.user);
    become(player);
  }
  return (
    <section class="panel" aria-label="Your name">
      <NameForm
        isFirst
        busy={busy}
        submit={(name) =>
          attempt(
            () => create(name),
            () => {},
          )
        }
      >
        Find a game
      </NameForm>
      <Notice>{trouble.text.value}</Notice>
      <p class="quiet">
        This makes you a guest profile, with a rating and a list of your games. You can rename or erase it at any time.{" "}
        <a href="#/profile">I have a profile</a>
      </p>
    </section>
  );
}

function Known({ player, queue, atOnce }: { player: NewPlayer; queue: Queue; atOnce: boolean }) {
  const [seeking, setSeeking] = useState(atOnce);
  const [failure, setFailure] = useState<unknown>();
  // Asked again after a failure, since only this tells a void token from a refused invite.
  const { answer: profile, error } = useAnswer(() => profileOf(player), failure);
  const isForgotten = error instanceof Unauthorized;
  useScene(isForgotten || seeking);
  if (isForgotten) return <Forgotten player={player} />;

  function seek(error?: unknown) {
    setFailure(error);
    setSeeking(!error);
  }
  const name = tamed(visible(player.name));
  const rating = profile?.ratings[queue.queue]?.rating;
  const told = failure && (profile || error) && (ELSEWHERE[(failure as { code: string }).code] ?? explain(failure));
  return (
    <>
      <Notice>{told || undefined}</Notice>
      {seeking ? (
        <Waiting player={player} queue={queue} failed={seek} />
      ) : (
        <button type="button" class="primary" onClick={() => seek()}>
          Find a game
        </button>
      )}
      <p class="quiet centred">
        {name ? ["Strangers see you as ", <bdi key="name">{name}</bdi>] : NAMELESS}.
        {rating !== undefined && ` Your rating is ${rating}.`}{" "}
        {!seeking && <a href={`#/${ladderAddress(queue.queue)}`}>See the ladder</a>}
      </p>
    </>
  );
}
