/** The tables that a socket follows, each as one viewer sees it. */

import type { Members } from "../fields.js";
import type { Follow, Request, Viewer } from "./steps.js";
import type { Update, View } from "./table.js";
import { outlook } from "./view-shape.js";

const MOST_UPDATES = 64;
// What an answer has for its own caller alone.
const PRIVATE = ["seat", "token", "invite", "invites", "host_token"];
const USER_IN_QUERY = /[?&]user=([^&]+)/;

/** The `token` or the `user` that a follow names. A watcher has neither. */
export function viewerOf({ token, path, body }: Request): Viewer | undefined {
  if (token) return { token };
  const inQuery = USER_IN_QUERY.exec(path);
  const user = inQuery ? unescaped(inQuery[1]) : (body as Members | undefined)?.user;
  return typeof user === "string" ? { user } : undefined;
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text.replace(/\+/g, " "));
  } catch {
    return text; // the service's to refuse
  }
}

/** The latest view, and enough updates for a caller who was busy meanwhile. */
export class Feed<Call> {
  /** The id of its latest `follow` message. */
  followId = 0;
  /** None until the service has answered. */
  version?: number;
  isFinished = false;
  /** The calls that wait for news, each with the time at which its wait runs out. */
  readonly waiting = new Map<Call, number>();
  /** When a call last waited here. */
  usedAt = 0;
  /** A `follow` message is on its way. */
  isAsking = false;
  private view!: View;
  private updates: Update[] = [];

  constructor(
    readonly session: string,
    readonly viewer?: Viewer,
  ) {}

  /** A whole view, which may repeat updates or skip some. Nobody may change it afterwards. */
  take(view: View): void {
    const known = this.version ?? 0;
    const { version, updates } = view;
    if (version < known) return;
    const repeats = known - (version - updates.length);
    const older = repeats >= 0 ? this.updates.slice(0, Math.max(0, this.updates.length - repeats)) : [];
    this.updates = older.concat(updates).slice(-Math.max(MOST_UPDATES, updates.length));
    this.view = view;
    this.version = version;
    this.isFinished = view.status === "finished";
  }

  /** Whether it has every update since that version. */
  reaches(after: number): boolean {
    return this.version !== undefined && after <= this.version && this.version - after <= this.updates.length;
  }

  hasNews(follow: Follow): boolean {
    return this.version !== follow.after || outlook(this.view) !== follow.outlook;
  }

  /** The view as a `GET` would give it, for one caller to keep. */
  since(after: number): object {
    let { view } = this;
    const count = view.version - after;
    if (count !== view.updates.length) {
      const updates = this.updates.slice(this.updates.length - count);
      const { rolls = [], events = [] } = updates[count - 1] ?? {};
      view = Object.assign({}, view, { updates, rolls, events });
    }
    const copy = JSON.parse(JSON.stringify(view));
    for (const name of PRIVATE) delete copy[name];
    return copy;
  }
}

/** Which feed a view is for. This is what keeps one seat's secrets from the other callers of a shared socket. */
export class Feeds<Call> {
  private readonly byViewer = new Map<unknown, Feed<Call>>();
  private readonly byFollowId = new Map<unknown, Feed<Call>>();

  all(): Feed<Call>[] {
    return Array.from(this.byViewer.values());
  }

  has(feed: Feed<Call>): boolean {
    return this.find(feed.session, feed.viewer) === feed;
  }

  find(session: unknown, viewer?: Viewer): Feed<Call> | undefined {
    return this.byViewer.get(keyOf(session, viewer));
  }

  add(session: string, viewer?: Viewer): Feed<Call> {
    const feed = new Feed<Call>(session, viewer);
    this.byViewer.set(keyOf(session, viewer), feed);
    return feed;
  }

  remove(feed: Feed<Call>): void {
    this.byViewer.delete(keyOf(feed.session, feed.viewer));
    this.byFollowId.delete(feed.followId);
  }

  /** Pushes that name its last follow may still come. They are dropped, since this one's answer has their news. */
  noteFollow(feed: Feed<Call>, id: number): void {
    this.byFollowId.delete(feed.followId);
    this.byFollowId.set(id, feed);
    feed.followId = id;
  }

  forPush({ session, follow_id }: Members): Feed<Call> | undefined {
    return (follow_id ?? null) === null ? this.find(session) : this.byFollowId.get(follow_id);
  }

  /** Those that get no push of the view, since it is the answer to this viewer. */
  forAnswer({ id, hidden }: Members, viewer?: Viewer): Feed<Call>[] {
    const feeds = [viewer && this.find(id, viewer), hidden ? undefined : this.find(id)];
    return feeds.filter((feed): feed is Feed<Call> => !!feed);
  }
}

const keyOf = (session: unknown, viewer?: Viewer): unknown => (viewer ? JSON.stringify([session, viewer]) : session);
