import type { CatalogueEntry, Options } from "dicewright";
import { title } from "../words";

export function Rules({ game, options }: { game: CatalogueEntry; options?: Options }) {
  const spoken = (text: string) => text.replace(/\b\w+_\w+\b/g, (name) => `“${title(name)}”`);
  const setting = (value: unknown) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value));
  return (
    <div class="prose">
      {game.rules.split("\n\n").map((paragraph) => (
        <p key={paragraph}>{spoken(paragraph)}</p>
      ))}
      {options && (
        <dl>
          {game.options.map(({ name, description }) => (
            <div key={name}>
              <dt>
                {title(name)}: {setting({ ...game.defaults, ...options }[name as keyof Options])}
              </dt>
              <dd>{description}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
