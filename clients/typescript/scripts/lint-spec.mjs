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
// OpenAPI has no words for a WebSocket: its success is a 101, and only `x-sends` names what the caller sends.
const OF_THE_SOCKET = [
  "operation-2xx-response #/paths/~1v1~1socket/get/responses",
  "no-unused-components #/components/schemas/SocketRequest",
];
const found = await lint({ ref: process.argv[2], config });
const problems = found.filter(({ ruleId, location }) => !OF_THE_SOCKET.includes(`${ruleId} ${location[0].pointer}`));
for (const { ruleId, message, location } of problems) console.log(`${location[0].pointer}: ${message} (${ruleId})`);
process.exit(problems.length ? 1 : 0);
