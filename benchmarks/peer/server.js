// A trivial game with a 3 kB state, in which each move ends a turn.
const { Server, Origins } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const game = {
  name: "yardstick",
  setup: () => ({ steps: 0, spaces: Array.from({ length: 40 }, (_, at) => ({ at, name: "x".repeat(56) })) }),
  moves: { step: ({ G }) => void G.steps++ },
  turn: { maxMoves: 1 },
};
const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const server = Server({ games: [game], db, origins: [Origins.LOCALHOST] });

const listen = server.app.listen;
server.app.listen = (port, ready) => listen.call(server.app, port, "127.0.0.1", ready);
server.run(Number(process.env.PORT));
