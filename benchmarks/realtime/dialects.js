// All that the load generator does differently for the two servers.

const EVENTS = Buffer.from('{"type":"events"');
const EVENT = Buffer.from('42["event"');

const startsWith = (frame, prefix) =>
  frame.length > prefix.length && prefix.compare(frame, 0, prefix.length) === 0;

export const mobiusxw = {
  path: (game) => `/ws/games/${game}/`,
  encode: (move) => JSON.stringify(move),
  holdsEvents: (frame) => startsWith(frame, EVENTS),
  eventsIn: (frame) => JSON.parse(frame).events,
  /** Answers any other frame, and tells whether it shows that the opening is over. */
  attend(frame, socket) {
    const { type, seq, reason } = JSON.parse(frame);
    if (type === "rejected" || type === "accepted") throw new Error(`A move was ${reason ?? "idle"}`);
    if (type === "heartbeat") socket.send(JSON.stringify({ type: "ack", seq }));
    return type === "heartbeat";
  },
};

// socket.io's own client would cost the generator more than the server that it measures.
export const baseline = {
  path: (game, player) => `/socket.io/?EIO=4&transport=websocket&game=${game}&player=p${player}`,
  encode: (move) => `42${JSON.stringify(["move", move])}`,
  holdsEvents: (frame) => startsWith(frame, EVENT),
  eventsIn: (frame) => [JSON.parse(frame.subarray(2))[1]],
  attend(frame, socket) {
    const packet = frame.toString();
    if (packet.startsWith("0")) socket.send("40");
    if (packet === "2") socket.send("3");
    return packet.startsWith("40");
  },
};
