// The socket of a page that has a chat and makes no moves.
import * as chat from "./chat.js";
import { TableSocket } from "./table/socket.js";

/** `path` leads from the page to its table's socket, and `hear` gets every frame. */
export function listen(path, hear) {
  const socket = new TableSocket({
    address() {
      const url = new URL(path, location.href.replace(/^http/, "ws"));
      url.searchParams.set("language", document.documentElement.lang);
      url.searchParams.set("chat", chat.query());
      return url;
    },
    online: (online) => chat.use(online ? socket : null),
    message(frame) {
      if (frame.chat) chat.show(frame.chat);
      hear?.(frame);
    },
  });
}
