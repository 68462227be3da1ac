import { CopyButton } from "../parts/CopyButton";
import type { Exchange } from "./table";

/** For developers: the request and the answer behind the last move. */
export function Drawer({ exchange }: { exchange?: Exchange }) {
  if (!exchange) return <p>Make a move, and its request and answer will be here.</p>;
  const { embedded, status, answer } = exchange;
  const masked = curl(exchange).replace(/^( {2}-H '(Authorization: Bearer|X-API-Key:) ).*'/gm, "$1…'");
  return (
    <>
      <p>
        {embedded
          ? "The engine in this page made the last move, so nothing was sent. This request gets the same answer from the service."
          : "This is the last call that the page made for your table."}{" "}
        <a href="docs">The API’s docs</a> have every route.
      </p>
      <h3>Request</h3>
      <Code label="Request" text={masked} />
      <p class="row">
        <CopyButton text={curl(exchange)} label="Copy as curl" />
        {masked !== curl(exchange) && (
          <small>The copy holds the secrets hidden above. Whoever has it can act as you.</small>
        )}
      </p>
      <h3>Answer{status && `: ${status}`}</h3>
      <Code label="Answer" text={pretty(answer)} />
    </>
  );
}

function Code({ label, text }: { label: string; text: string }) {
  return (
    <section aria-label={label}>
      <pre>{text}</pre>
    </section>
  );
}

function curl({ method, url, headers, body }: Exchange): string {
  const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    `curl -X ${method} ${quote(url)}`,
    ...Object.entries(headers).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...(body === undefined ? [] : [`-d ${quote(pretty(JSON.parse(body), "  "))}`]),
  ].join(" \\\n  ");
}

/** Indented, but with whatever is short kept on one line. */
function pretty(value: unknown, indent = ""): string {
  const line = JSON.stringify(value, null, 1)?.replace(/\n */g, " ") ?? "";
  if (line.length < 45 || typeof value !== "object" || value === null) return line;
  const list = Array.isArray(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${indent}  ${list ? "" : `${JSON.stringify(name)}: `}${pretty(member, `${indent}  `)}`);
  return `${list ? "[" : "{"}\n${members.join(",\n")}\n${indent}${list ? "]" : "}"}`;
}
