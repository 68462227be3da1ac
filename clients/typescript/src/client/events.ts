/** Server-sent events from bytes, with neither `EventSource` nor `TextDecoder`. */

import { BadAnswer } from "./errors.js";

const LINE_FEED = 10;

export class EventParser {
  // Percent-encoded, so that `decodeURIComponent` can read it as UTF-8 once it is whole.
  private line = "";
  private name = "";
  private data: string[] = [];

  /** The events that this chunk completes. A heartbeat has neither name nor data. */
  *feed(chunk: Uint8Array): Generator<{ name: string; data: string }> {
    for (const byte of chunk) {
      if (byte !== LINE_FEED) {
        this.line += `%${byte.toString(16).padStart(2, "0")}`;
        continue;
      }
      const line = this.takeLine();
      if (line.startsWith("event:")) this.name = line.slice("event:".length).trim();
      if (line.startsWith("data:")) this.data.push(line.slice("data:".length));
      if (line) continue;
      yield { name: this.name, data: this.data.join("\n") };
      this.name = "";
      this.data = [];
    }
  }

  private takeLine(): string {
    const encoded = this.line;
    this.line = "";
    try {
      return decodeURIComponent(encoded).replace(/\r$/, "");
    } catch {
      throw new BadAnswer("the stream is not UTF-8");
    }
  }
}
