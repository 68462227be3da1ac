// The table in the spec's examples is not on this server. So a request that still has its id is sent to a real table,
// which is opened for it here and brought to the point where that request makes sense.

// What must have happened at the table first. A stream's table is cancelled, since Swagger UI waits for the end.
const STEPS = {
  joinSession: [],
  cancelSession: [],
  abortSession: [],
  reinvite: [],
  leaveSession: ["seats"],
  streamSession: ["seats", "cancel"],
  rematch: ["seats", "seats", "resign"],
  giveShare: ["seats", "actions"],
};
const PLAYING = ["seats", "seats"];
// That of the example's share. A page that is served over plain HTTP has no SHA-256 to work it out with.
const SHARE_COMMITMENT = "016f397b7f06e441ad361a9deb1de5184e5fb5c22727a7e5d374adf0da2a06b1";

async function openTable(operationId, apiKey) {
  async function post(path, body, token) {
    const headers = { ...(apiKey && { "X-API-Key": apiKey }), ...(token && { Authorization: `Bearer ${token}` }) };
    const answer = await fetch(`/v1/sessions${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`No table could be opened for this example: ${(await answer.json()).detail}.`);
    return answer.json();
  }
  const lockstep = operationId === "giveShare";
  const setup = lockstep ? { game: "pool-challenge", lockstep } : { game: "sevens", players: 2 };
  if (operationId === "reinvite") setup.reserved = [{ seat: 0, user: "u-17" }];
  const table = await post("", setup);
  const { invite, commitment } = table;
  const bodies = {
    seats: { invite, ...(lockstep && { commitment, player_seed: "north", share_commitment: SHARE_COMMITMENT }) },
    actions: { action: { type: "roll" }, moves_made: 0 },
  };
  for (const step of STEPS[operationId] ?? PLAYING) {
    const answer = await post(`/${table.id}/${step}`, bodies[step], step === "cancel" ? table.host_token : table.token);
    table.token ??= answer.token;
  }
  return table;
}

/** The session operation whose example this request is, if it is one. */
function exampleOf(request) {
  const { pathname } = new URL(request.url, location.href);
  for (const [path, operations] of Object.entries(ui.specSelectors.specJson().toJS().paths ?? {})) {
    const operation = operations[request.method?.toLowerCase()];
    const id = operation?.parameters?.find((parameter) => parameter.name === "id")?.example;
    if (path.startsWith("/v1/sessions/") && id && pathname === path.replace("{id}", id)) return { ...operation, id };
  }
}

let guest;

/** A player's request with no token is made as a guest, who stays the same until erased. */
async function asGuest(request) {
  const { pathname } = new URL(request.url, location.href);
  if (request.headers.Authorization || !/^\/v1\/(players\/me|queues\/)/.test(pathname)) return request;
  if (!guest) {
    const answer = await fetch("/v1/players", { method: "POST", headers: request.headers, body: "{}" });
    if (!answer.ok) throw new Error(`No guest could be made for this example: ${(await answer.json()).detail}.`);
    guest = await answer.json();
  }
  request.headers.Authorization = `Bearer ${guest.token}`;
  if (request.method === "DELETE" && pathname === "/v1/players/me") guest = undefined;
  return request;
}

async function toRealTable(request) {
  const example = exampleOf(request);
  if (!example) return request;
  const table = await openTable(example.operationId, request.headers["X-API-Key"]);
  request.url = request.url.replace(example.id, table.id);
  if (example.security) request.headers.Authorization = `Bearer ${table.token ?? table.host_token}`;
  if (example.operationId === "joinSession") {
    const { invite, commitment } = example.requestBody.content["application/json"].example;
    request.body = request.body.replace(invite, table.invite).replace(commitment, table.commitment);
  }
  return request;
}

const ui = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#docs",
  // Left to itself, Swagger UI sends the spec's address to a validator on the internet.
  validatorUrl: null,
  tryItOutEnabled: true,
  deepLinking: true,
  syntaxHighlight: false, // it takes seconds over a view on a phone
  requestInterceptor: async (request) => (request.loadSpec ? request : toRealTable(await asGuest(request))),
});
