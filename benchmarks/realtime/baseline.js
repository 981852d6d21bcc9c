// The usual design: insert each move, then emit it to the room. It has no rules and no sessions.
// Usage: node baseline.js PORT DATABASE_FILE

import { createServer } from "node:http";
import Database from "better-sqlite3";
import { Server } from "socket.io";

const [port, file] = process.argv.slice(2);

const database = new Database(file);
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("CREATE TABLE events (game TEXT, seq INTEGER, data TEXT, PRIMARY KEY (game, seq))");
const insert = database.prepare("INSERT INTO events VALUES (?, ?, ?)");

const http = createServer();
const io = new Server(http, { transports: ["websocket"] });
const lastSeq = new Map();

io.on("connection", (socket) => {
  const { game, player } = socket.handshake.query;
  socket.join(game);
  socket.on("move", ({ id, row, col, value }) => {
    const seq = (lastSeq.get(game) ?? 0) + 1;
    const event = { seq, type: "cell_filled", row, col, value, move: id, player, at: Date.now() };
    insert.run(game, seq, JSON.stringify(event));
    lastSeq.set(game, seq);
    io.to(game).emit("event", event);
  });
});

http.listen(Number(port), "127.0.0.1", () => console.log("Play at", port));
