// The table's socket, which reconnects by itself and loses no move.
//
// A move stays in `unanswered` until the server answers it, and is sent again on every new socket.
// Its key makes the server count it once.
// While no socket gets through, the page keeps up by polling.

import { untilReachable } from "../network.js";
import { Poller } from "./polling.js";

const POLL = 2_000;
const ECHO = 3_000;
const HEARTBEAT = 20_000;
const PATIENCE = 5_000;
const LONGEST_RETRY = 10_000;
const TRIES_BEFORE_PLAIN_FORMS = 4;
const NO_ACCESS = 4403;

export class TableSocket {
  /** False until the server has been heard, and again if only sockets stop getting through. */
  usable = false;
  #socket = null;
  #unanswered = new Map();
  #failures = 0;
  #visiting = false;
  /** Null while a socket is being heard. */
  #poller = new Poller();
  #pollFailed = false;
  #isProbing = false;
  #retry;
  #silence;

  /** `listener` gives `address()` and perhaps `sheet()`, and hears `message(data)`, `online(boolean)` and `postPlainly(moves)`. */
  constructor(listener) {
    this.listener = listener;
    this.#connect();
    setTimeout(() => this.#keepPolling(), POLL);
    setInterval(() => document.hidden || this.send({ do: "ping" }), HEARTBEAT);
    setInterval(() => document.hidden || this.#silence || this.send({ do: "echo" }), ECHO);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("table:missed", () => this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#drop());
  }

  /** Whether the page may be behind, and a move has to wait. */
  get isCutOff() {
    return Boolean(this.#poller) && (this.usable || this.#pollFailed);
  }

  /** Every message gets a reply, so silence means that the socket died without saying so. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#silence ??= setTimeout(() => this.#drop(), PATIENCE);
  }

  /** Resolves with the server's answer, however many sockets that takes. */
  move(key, fields) {
    const message = { do: "move", key, fields };
    const answer = new Promise((resolve) => this.#unanswered.set(key, { message, resolve }));
    if (!this.usable && !this.isCutOff) this.#postPlainly();
    this.send(message);
    return answer;
  }

  #postPlainly() {
    if (this.#unanswered.size) this.listener.postPlainly([...this.#unanswered.values()].map(({ message }) => message));
  }

  #wake() {
    this.#visiting = true;
    if (this.#socket) this.#visit();
    else this.#connect();
  }

  #visit() {
    if (this.#visiting && !document.hidden) this.send({ do: "visit" });
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.listener.address()));
    this.#silence = setTimeout(() => this.#drop(), 3 * PATIENCE);
    socket.onopen = () => {
      if (this.listener.sheet?.()) this.send({ do: "look", sheet: this.listener.sheet() });
      this.#visit();
      for (const { message } of this.#unanswered.values()) this.send(message);
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => (code === NO_ACCESS && this.usable ? location.reload() : this.#drop());
  }

  #hear(data) {
    this.#stopWaiting();
    this.#failures = 0;
    this.usable = true;
    this.#poller = null;
    this.#pollFailed = false;
    if ("answers" in data) this.#visiting = false;
    this.listener.online(true);
    this.listener.message(data);
    this.#unanswered.get(data.answers)?.resolve(data);
    this.#unanswered.delete(data.answers);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = null;
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#stopWaiting();
    this.#poller ??= new Poller();
    this.listener.online(false);
    // At random, so that a restarted server is not met by every phone at once.
    const wait = Math.min(LONGEST_RETRY, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), wait);
    this.#watchNetwork();
  }

  /** If it was the network that failed, a socket deserves a new try the moment that it is back. */
  async #watchNetwork() {
    if (this.#isProbing) return;
    this.#isProbing = true;
    if ((await untilReachable()) && this.#poller) {
      this.#drop();
      this.#failures = 0;
      this.#connect();
    }
    this.#isProbing = false;
  }

  async #keepPolling() {
    try {
      if (this.#poller && !document.hidden) await this.#poll(this.#poller);
    } finally {
      setTimeout(() => this.#keepPolling(), POLL);
    }
  }

  async #poll(poller) {
    const frame = await poller.ask(this.listener.address(), this.#visiting, this.listener.sheet?.());
    if (poller !== this.#poller) return;
    const wasCutOff = this.isCutOff;
    this.#pollFailed = !frame;
    if (frame) {
      this.#visiting = false;
      if (frame.regions || frame.lobby) this.listener.message(frame);
      if (frame.whole) document.dispatchEvent(new Event("table:polled"));
      if (!this.#isProbing && this.#failures >= TRIES_BEFORE_PLAIN_FORMS) this.usable = false;
    } else {
      this.#watchNetwork();
    }
    this.listener.online(false);
    if (wasCutOff && !this.isCutOff) this.#postPlainly();
  }
}
