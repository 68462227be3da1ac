// Takes the turns of the driver's vectors with the TypeScript driver, and prints its steps. See driver_runner.py.
import { readFileSync } from "node:fs";
import { Follower } from "../../clients/typescript/dist/driver/follower.js";
import { Lobby } from "../../clients/typescript/dist/driver/lobby.js";
import { SeatDriver } from "../../clients/typescript/dist/driver/player.js";
import { Seeker } from "../../clients/typescript/dist/driver/seeker.js";
import { Stop } from "../../clients/typescript/dist/driver/steps.js";
import { Table } from "../../clients/typescript/dist/driver/table.js";

const PATIENCE = 30;

function written(step) {
  if ("hangUp" in step) return { hang_up: true };
  if ("pause" in step) return { pause: Number(step.pause.toFixed(4)) };
  if ("claim" in step) return { claim: step.claim, text: step.text && JSON.parse(step.text) };
  if ("tell" in step) return { tell: step.tell.version ?? step.tell.status };
  if (!("save" in step)) return step;
  const { player_seed, version, joining, left, ...lists } = step.save;
  const counts = ["sent", "seen", "locks", "caught"].map((name) => [name, lists[name]?.length ?? 0]);
  return { save: { player_seed, version, ...Object.fromEntries(counts), joining: !!joining, left: !!left } };
}

function play(turns) {
  let [time, count, hasSocket, saved, seeker] = [0, 0, false];
  const fresh = () => (++count).toString(16).padStart(64, "0");
  const host = { now: () => time, chance: () => 1, fresh, canStream: () => !hasSocket, silence: 40 };
  const [lobby, players, tasks, last, unsettled] = [new Lobby(host), {}, {}, {}, new Map()];
  const lobbyOf = (turn) => (turn.another_client ? new Lobby(host) : lobby);
  const tableOf = (turn) => new Table(host, turn.session, turn.viewer);
  const jobs = {
    find(turn) {
      const own = lobbyOf(turn);
      const join = (patience, wanted, ticket, sitting) => own.join(patience, wanted, "the store", ticket, sitting);
      seeker = new Seeker(host, turn.sought, join, turn.another_client ? new Map() : unsettled);
      return seeker.find(PATIENCE, turn.saved ? saved : undefined);
    },
    leave_queue: () => seeker.leave(),
    give_up: () => seeker.giveUp(),
    reclaim: (turn) => lobby.reclaim(PATIENCE, turn.session, turn.token, "the store"),
    join: (turn) => lobbyOf(turn).join(PATIENCE, turn.wanted, "the store", turn.saved ? saved : undefined),
    look: (turn) => players[turn.player].refresh(PATIENCE),
    act: (turn) => players[turn.player].act(turn.patience ?? PATIENCE, turn.move, fresh(), true),
    resign: (turn) => players[turn.player].resign(PATIENCE, fresh()),
    leave: (turn) => players[turn.player].leave(PATIENCE, fresh()),
    turns: (turn) => players[turn.player].turns(),
    watch: (turn) => players[turn.player].watch({ after: turn.after, poll: true }),
    streams: (turn) => players[turn.player].watch({}),
    views: (turn) => new Follower(tableOf(turn), { untilRematch: turn.until_rematch }).views(PATIENCE),
    updates: (turn) => new Follower(tableOf(turn), {}).updates(PATIENCE),
  };
  return turns.map((turn) => {
    const { task: name, failure, answer } = turn;
    time += turn.seconds ?? 0;
    hasSocket = turn.has_socket ?? hasSocket;
    if (turn.do) [tasks[name], last[name]] = [jobs[turn.do](turn), {}];
    try {
      const { done, value } = failure
        ? tasks[name].throw(new Stop(failure, failure))
        : tasks[name].next(last[name].text ?? answer);
      if (value instanceof SeatDriver) players[name] = value;
      if (done) return { done: (value?.latest ?? value)?.version ?? null };
      if (value.save) saved = JSON.parse(JSON.stringify(value.save));
      last[name] = value;
      return JSON.parse(JSON.stringify(written(value)));
    } catch (error) {
      return { stop: error instanceof Stop ? error.problem.code : String(error) };
    }
  });
}

const scenes = JSON.parse(readFileSync(new URL("driver/scenes.json", import.meta.url), "utf8"));
console.log(JSON.stringify(Object.fromEntries(Object.entries(scenes).map(([name, turns]) => [name, play(turns)]))));
