// Any other word than "chat" from the table's socket means that the lobby has changed, or the game has begun.
import { refresh, whenSeenAgain } from "./refresh.js";

const chatChanged = () => document.dispatchEvent(new Event("chat:changed"));

function listen(failures = 0) {
  const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => {
    failures = 0;
    refresh();
    chatChanged();
  };
  socket.onmessage = ({ data }) => (JSON.parse(data).chat ? chatChanged() : refresh());
  socket.onclose = () => {
    // Where no socket gets through, this is what keeps the lobby up to date.
    if (failures === 0 || !document.hidden) refresh();
    if (failures > 0 && !document.hidden) chatChanged();
    setTimeout(listen, Math.min(500 * 2 ** failures, 5_000), failures + 1);
  };
}

listen();
whenSeenAgain(refresh);
