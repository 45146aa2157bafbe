// The WebSocket to the demo; connection.py is its other end.

const address = `ws://${location.host}/visit`;
const socket = new WebSocket(address);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
const waiting = new Map(); // the callbacks of each request that has no response yet, by its id
let lastId = 0;

/** Resolves with the response. `onAcknowledged` is called before that, if and when the bot first responds. */
export async function ask(request, onAcknowledged = () => {}) {
  await opened;
  lastId += 1;
  socket.send(JSON.stringify({ ...request, id: lastId }));
  return new Promise((resolve) => waiting.set(lastId, { resolve, onAcknowledged }));
}

export function listen({ onPush, onClose }) {
  socket.addEventListener("message", ({ data }) => {
    const event = JSON.parse(data);
    if (event.acknowledged) return waiting.get(event.acknowledged).onAcknowledged();
    if (!event.to) return onPush(event);
    waiting.get(event.to).resolve(event);
    waiting.delete(event.to);
  });
  socket.addEventListener("close", () => {
    onClose();
    reloadWhenBack();
  });
}

function reloadWhenBack() {
  const probe = new WebSocket(address);
  probe.onopen = () => location.reload();
  probe.onclose = () => setTimeout(reloadWhenBack, 2000);
}
