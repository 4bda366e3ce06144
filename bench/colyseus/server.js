// node server.js PORT

import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { RaceRoom } from "./room.js";

// Pings come as seldom as solrace's. The default is every three seconds.
const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 10_000 });
const server = new Server({ transport, greet: false });
server.define("race", RaceRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1", 1024);
