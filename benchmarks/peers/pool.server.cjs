// `--port N` runs boardgame.io's server with its in-memory store, on loopback.
const { Server, Origins } = require("boardgame.io/server");
const { Pool } = require("./pool.cjs");

const server = Server({ games: [Pool], origins: [Origins.LOCALHOST] });
server.router.get("/healthz", (context) => {
  context.body = "ok";
});
server.run({ port: { port: Number(process.argv[3]), host: "127.0.0.1" } });
