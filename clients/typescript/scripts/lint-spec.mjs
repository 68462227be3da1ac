// Redocly's recommended rules on an OpenAPI document. A warning fails too.
import { createConfig, lint } from "@redocly/openapi-core";

const config = await createConfig({
  extends: ["recommended-strict"],
  rules: {
    "info-license": "off", // the project names none
    "info-license-url": "off",
    "info-license-strict": "off",
  },
});
const problems = await lint({ ref: process.argv[2], config });
for (const { ruleId, message, location } of problems) console.log(`${location[0].pointer}: ${message} (${ruleId})`);
process.exit(problems.length ? 1 : 0);
