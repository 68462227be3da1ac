import { HOME } from "../browser/address";
import { CopyButton } from "../parts/CopyButton";
import { Field } from "../parts/Field";

export function Links({ id, invite }: { id: string; invite?: string }) {
  return (
    <>
      {invite && <Link label="Invite link" about="Whoever has it can take a seat." to={`join/${id}/${invite}`} />}
      <Link label="Watch link" about="Whoever has it can only look on." to={`watch/${id}`} />
    </>
  );
}

function Link({ label, about, to }: { label: string; about: string; to: string }) {
  const url = `${HOME}#/${to}`;
  return (
    <div class="link">
      <Field label={label} about={about}>
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </Field>
      <CopyButton text={url} label={`Copy ${label.toLowerCase()}`} />
    </div>
  );
}
