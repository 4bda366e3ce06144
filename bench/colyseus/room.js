// A race as one would write it for Colyseus: the same moves, checked by the browser client's
// rules and acknowledged one by one, with progress as synchronised state. Nothing is stored.

import { Room } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { boardAsDealt, score } from "../../server/solrace_server/web/rules/board.js";
import { Line } from "../../server/solrace_server/web/rules/line.js";

// Numbers for types and arrays for fields are the cheapest messages that Colyseus has.
const MOVE = 0;
const ACK = 0;
const REFUSED = 1;

const Row = schema(
  { name: t.string(), score: t.uint8(), best: t.uint8(), bestMs: t.uint32() },
  "Row",
);
const Progress = schema({ players: t.map(Row) }, "Progress");

export class RaceRoom extends Room {
  onCreate({ game, dealt, seats }) {
    // The default, 16 KiB a room, is wasted on eight players and too small for 512.
    Encoder.BUFFER_SIZE = 4096 + 64 * seats;
    this.patchRate = 100;
    this.seatReservationTimeout = 300; // all rooms are made before anyone sits down
    this.state = new Progress();
    this.deal = new Line(game, "unlimited", boardAsDealt(dealt, game.decks));
    this.onMessage(MOVE, (client, message) => this.play(client, message));
  }

  onJoin(client, { name }) {
    if (!name) return; // a spectator
    const row = new Row({ name, score: 0, best: 0, bestMs: 0 });
    this.state.players.set(client.sessionId, row);
    client.userData = { row, line: this.deal, seq: 0 };
  }

  play(client, [race, seq, move]) {
    const seat = client.userData;
    if (!seat || seq !== seat.seq + 1 || !seat.line.allows(move)) {
      client.send(REFUSED, `move ${seq}, ${move}`);
      return;
    }
    const line = seat.line.after(move);
    const points = score(line.board);
    seat.line = line;
    seat.seq = seq;
    seat.row.score = points;
    if (points > seat.row.best) {
      seat.row.best = points;
      seat.row.bestMs = Math.round(this.clock.elapsedTime);
    }
    client.send(ACK, [race, seq, points, line.revealed]);
  }
}
