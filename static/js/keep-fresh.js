// For a page with no socket. Its script tag says how often it looks again.
import { refresh, whenSeenAgain } from "./refresh.js";

const { refreshSeconds } = document.querySelector("[data-refresh-seconds]").dataset;

whenSeenAgain(refresh);
setInterval(() => document.hidden || refresh(), refreshSeconds * 1000);
