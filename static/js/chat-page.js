import { listen } from "./chat-socket.js";

listen("../socket?only=chat");
