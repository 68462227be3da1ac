/** A program in Node, Deno or Bun ends once it has nothing to wait for, and an idle socket must not count. */

/** A number, except where a timer can keep a process alive. */
export type Timer = number & { ref?(): void; unref?(): void };

type Listener = (message: { request?: { path?: string }; socket?: { unref?(): void } }) => void;

interface Channels {
  subscribe(name: string, listener: Listener): void;
  unsubscribe(name: string, listener: Listener): void;
}

// Not imported, so that a bundler for a page or a phone finds nothing of Node's here.
const { process, Deno } = globalThis as {
  process?: { versions?: { node?: string; bun?: string }; getBuiltinModule?(name: string): Channels | undefined };
  Deno?: object;
};

const CHANNEL = "undici:client:sendHeaders";

export const endsWhenIdle = (): boolean => !!(process?.versions?.node || Deno);

/**
 * Node's `WebSocket` has no `unref`, but a documented diagnostics channel names the connection of each request.
 * This unrefs those for that path and tells `done`, until the function that it returns is called.
 */
export function unrefNextSocket(path: string, done: () => void): () => void {
  // Bun has that channel too, with a stand-in for the connection.
  const channels = Deno || process?.versions?.bun ? undefined : process?.getBuiltinModule?.("node:diagnostics_channel");
  const listener: Listener = ({ request, socket }) => {
    if (!(request?.path?.endsWith(path) && socket?.unref)) return; // to throw here would end the process
    socket.unref();
    done();
  };
  channels?.subscribe(CHANNEL, listener);
  return () => channels?.unsubscribe(CHANNEL, listener);
}
