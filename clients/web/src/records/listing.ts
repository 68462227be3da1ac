/** The stretch of a public board that is on show, or the entries that a search has found. */

import { signal } from "@preact/signals";
import type { BoardEntry, BoardPage } from "dicewright/client";
import { service } from "../service";
import type { Place } from "./addresses";

const PAGE = 50;

export class Listing {
  readonly entries = signal<BoardEntry[]>([]);
  /** The cursors that lead on, while there is more. */
  readonly above = signal<string | undefined>(undefined);
  readonly below = signal<string | undefined>(undefined);

  constructor(
    private readonly app: string,
    private readonly board: string,
    readonly place: Place,
    private readonly closed: AbortSignal,
  ) {}

  /** A search takes its time on a large board, but a user's id is found at once. So that comes first. */
  async open(): Promise<BoardPage> {
    const { find, at } = this.place;
    const own = find ? await this.ask({ user: find, limit: 1 }) : undefined;
    let page = await this.ask(find ? { search: find } : { user: at });
    if (at && !find && !page.entries.length) page = await this.ask({});
    this.entries.value = once([...(own?.entries ?? []), ...page.entries]);
    this.above.value = page.previous_cursor;
    this.below.value = page.next_cursor;
    return page;
  }

  /** A search's pages can be short, so this goes on until a whole page has come, and the user who was left. */
  async fill(wanted = PAGE): Promise<void> {
    const { find, at } = this.place;
    const isShort = (entries: BoardEntry[]) =>
      entries.length < wanted || (find && at && !entries.some(({ user }) => user === at));
    while (this.below.value && isShort(this.entries.value)) {
      const page = await this.ask({ search: find, cursor: this.below.value });
      this.entries.value = once([...this.entries.value, ...page.entries]);
      this.below.value = page.next_cursor;
    }
  }

  showLater = () => this.fill(this.entries.value.length + PAGE);

  showEarlier = async () => {
    const page = await this.ask({ cursor: this.above.value });
    this.entries.value = once([...page.entries, ...this.entries.value]);
    this.above.value = page.previous_cursor;
  };

  private ask(query: { user?: string; search?: string; cursor?: string; limit?: number }): Promise<BoardPage> {
    return service.getPublicBoard(this.app, this.board, { limit: PAGE, ...query, signal: this.closed });
  }
}

/** A user whose score changes between two pages can be on both. */
const once = (entries: BoardEntry[]) => [...new Map(entries.map((entry) => [entry.user, entry])).values()];
