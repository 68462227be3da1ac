import { apiKey } from "../browser/preferences";
import { Field } from "./Field";

/** Asks for the key of a server that was started with `--api-key`. */
export function KeyForm() {
  function submit(event: Event) {
    event.preventDefault();
    apiKey.set(String(new FormData(event.currentTarget as HTMLFormElement).get("key")).trim());
    location.reload();
  }
  const about = apiKey.get()
    ? "The server refused the last one. Ask whoever runs it."
    : "This server needs one for online tables, hints and reviews. Games on this device work without.";
  return (
    <form class="notice link" onSubmit={submit}>
      <Field label="API key" about={about}>
        <input name="key" type="password" pattern="[ -~]+" autoComplete="off" required />
      </Field>
      <button type="submit">Use this key</button>
    </form>
  );
}
