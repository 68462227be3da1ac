/** The checker as one file. Its content security policy lets it send nothing anywhere. */

import { render } from "preact";
import { Checker } from "./check/Checker";
import { Brand } from "./parts/Brand";

render(
  <>
    <header class="masthead">
      <Brand />
    </header>
    <main>
      <Checker>
        This file is the whole checker. It runs from your disk, and can neither fetch nor send anything.
      </Checker>
    </main>
  </>,
  document.body,
);
