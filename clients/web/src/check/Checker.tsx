import type { Kept } from "dicewright";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Die } from "../dice/Die";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { type Case, examine, readKeys } from "./examine";
import { type Findings, Report } from "./Report";
import { readDocument, textOf, Unreadable } from "./reading";

interface Props {
  /** Checks a case. The page brings a way that may ask its server; the single file has none to ask. */
  judge?(given: Case): Promise<Findings>;
  /** More to show about a game that holds up. */
  more?(findings: Findings): ComponentChildren;
  children: ComponentChildren;
}

const FROM_FILE = "What you kept was read from the same file. That counts only if you saved the file yourself.";

const alone = async (given: Case): Promise<Findings> => ({ ...given, found: examine(given), notes: [] });

/** Takes a pasted, chosen or dropped transcript, and reports on it. */
export function Checker({ judge = alone, more, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [file, setFile] = useState<File>();
  const [outcome, setOutcome] = useState<{ run: number; findings?: Findings; trouble?: string }>();
  const runs = useRef(0);

  async function check(source: File | undefined) {
    const run = ++runs.current;
    const fields = Object.fromEntries(new FormData(form.current as HTMLFormElement)) as Record<string, string>;
    setFile(source);
    try {
      const { transcript, kept } = readDocument(source ? await textOf(source) : fields.transcript);
      const keys = fields.keys.trim() ? readKeys(fields.keys) : undefined;
      const findings = await judge({ transcript, kept: { ...kept, ...keptIn(fields) }, keys });
      if (Object.values(kept).some((value) => value !== undefined)) findings.notes.push(FROM_FILE);
      if (run === runs.current) setOutcome({ run, findings });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      setOutcome({ run, trouble: `${source?.name ?? "That"} cannot be checked: ${error.message}.` });
    }
  }

  // A file may be dropped anywhere: a near miss would otherwise open it in place of the page.
  useEffect(() => {
    const listening = new AbortController();
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const drop = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      void check(event.dataTransfer?.files[0]);
    };
    addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault(), { signal: listening.signal });
    addEventListener("drop", drop, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  useEffect(() => document.querySelector<HTMLElement>('[aria-label="Verdict"]')?.focus(), [outcome]);

  function submit(event: Event) {
    event.preventDefault();
    void check(file);
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) void check(input.files[0]);
    input.value = ""; // so that the same file can be chosen again once it has changed
  }

  const findings = outcome?.findings;
  return (
    <div class="checking">
      <Heading>Check a game</Heading>
      <p class="lead">{children}</p>
      <form class="panel" ref={form} onSubmit={submit}>
        <label class="drop felt">
          <span class="spread">
            <Die face={3} />
            <Die sides={20} face={17} />
            <Die face={4} />
          </span>
          <strong>{file ? file.name : "Drop a transcript here"}</strong> <u>or choose a file</u>
          <input type="file" class="unseen" onChange={choose} />
        </label>
        <Field label="Or paste it">
          <textarea name="transcript" rows={3} spellcheck={false} onInput={() => setFile(undefined)} />
        </Field>
        <KeptFields />
        <div role="alert">{outcome?.trouble && <p class="notice">{outcome.trouble}</p>}</div>
        <button type="submit" class="primary">
          Check it
        </button>
      </form>
      {findings && (
        <Report key={outcome.run} findings={findings}>
          {more?.(findings)}
        </Report>
      )}
    </div>
  );
}

function KeptFields() {
  const plain = { autoComplete: "off", autoCapitalize: "off", spellcheck: false } as const;
  return (
    <details>
      <summary>Add what you kept, to prove more</summary>
      <div class="fields">
        <Field label="Commitment" about="As you saw it before the game.">
          <input name="commitment" {...plain} />
        </Field>
        <Field label="Your seat" about="The first is 0.">
          <input name="seat" type="number" min={0} />
        </Field>
        <Field label="Your seed" about="The one that you gave on joining.">
          <input name="player_seed" {...plain} />
        </Field>
        <Field label="Promise" about="What the server signed when you joined.">
          <input name="promise" {...plain} />
        </Field>
        <Field label="Server’s key" about="A saved copy of its /.well-known/jwks.json.">
          <input name="keys" {...plain} />
        </Field>
      </div>
    </details>
  );
}

/** A seed is taken exactly as typed, since a space is a part of it. */
function keptIn({ commitment, seat, player_seed, promise }: Record<string, string>): Kept {
  return {
    ...(commitment.trim() && { commitment: commitment.trim() }),
    ...(seat && { seat: Number(seat) }),
    ...(player_seed && { player_seed }),
    ...(promise.trim() && { promise: promise.trim() }),
  };
}
