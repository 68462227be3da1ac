import type { CatalogueEntry, Options } from "dicewright";
import { setting, spoken } from "../words";

export function Rules({ game, options }: { game: CatalogueEntry; options?: Options }) {
  return (
    <div class="prose">
      {game.rules.split("\n\n").map((paragraph) => (
        <p key={paragraph}>{spoken(paragraph)}</p>
      ))}
      {options && (
        <dl>
          {game.options.map(({ name, description }) => (
            <div key={name}>
              <dt>{setting(name, { ...game.defaults, ...options }[name as keyof Options])}</dt>
              <dd>{spoken(description)}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
