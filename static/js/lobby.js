// The table's socket says when the lobby has changed, and sends regions once the game has begun.
import { listen } from "./chat-socket.js";
import { refresh, whenSeenAgain } from "./refresh.js";

listen("socket", ({ lobby, regions }) => (lobby || regions) && refresh());
whenSeenAgain(refresh);
