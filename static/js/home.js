import { refresh, whenSeenAgain } from "./refresh.js";

whenSeenAgain(refresh);
setInterval(() => document.hidden || refresh(), 30_000);
