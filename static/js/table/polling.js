// Asks for the frames that a socket would bring, for as long as there is none.

const PATIENCE = 4_000;
// Who is connected, and what is said in chat, change without a new version of the table.
const WHOLE_EVERY = 4;

export class Poller {
  #regions = {};
  #version = "";
  #count = 0;
  #sheet = "";

  /** Gives a frame, which may be empty, or null if the server did not answer. */
  async ask(socketAddress, returning, sheet = "") {
    const url = new URL(String(socketAddress).replace("ws", "http").replace("/socket?", "/frame?"));
    const whole = this.#count++ % WHOLE_EVERY === 0 || sheet !== this.#sheet;
    url.searchParams.set("version", this.#version);
    if (whole) url.searchParams.set("whole", "");
    if (returning) url.searchParams.set("returning", "");
    try {
      const answer = await fetch(url, { headers: { "X-Sheet": sheet }, signal: AbortSignal.timeout(PATIENCE) });
      if (answer.status === 404 || answer.redirected) location.reload();
      if (answer.status === 204) return {};
      return answer.ok ? { ...this.#onlyChanges(await answer.json()), whole } : null;
    } catch {
      return null;
    }
  }

  #onlyChanges(frame) {
    if (frame.lobby) return frame;
    const before = frame.sheet === this.#sheet ? this.#regions : { ...this.#regions, sheet: null };
    this.#sheet = frame.sheet;
    this.#regions = frame.regions;
    this.#version = frame.version;
    const changed = Object.entries(frame.regions).filter(([name, html]) => html !== before[name]);
    return { ...frame, regions: Object.fromEntries(changed) };
  }
}
