// What every page needs: the reader's zone, times and preferences, sharing, and a nonce for the dice.

const page = document.documentElement;
const language = page.lang;
const YEAR = 365 * 24 * 3600;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) document.cookie = `tz=${encodeURIComponent(zone)}; max-age=${YEAR}; path=/; samesite=lax`;

/** For what follows from a tap and lays the page out again, so that the tap itself shows first. */
export const afterPaint = (change) => requestAnimationFrame(() => setTimeout(change));

// Preferences. Motion follows the device's own setting until it is chosen here.

const stillDevice = matchMedia("(prefers-reduced-motion: reduce)");

export function wants(name) {
  const chosen = localStorage?.getItem(`wants:${name}`);
  return chosen ? chosen === "true" : name === "motion" && !stillDevice.matches;
}

function showPreferences() {
  // Changing the first restyles the whole page, which most pages are thus spared.
  page.toggleAttribute("data-still", !wants("motion"));
  page.dataset.scripted = "";
  for (const input of document.querySelectorAll("[data-preference]")) input.checked = wants(input.dataset.preference);
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-preference]")) return;
  localStorage.setItem(`wants:${target.dataset.preference}`, target.checked);
  showPreferences();
});
document.addEventListener("page:updated", showPreferences);
stillDevice.addEventListener("change", showPreferences);
addEventListener("storage", showPreferences);
showPreferences();

// Times. The server's clock decides, so countdowns allow for this device's being off.

let skew = 0;
const [arrival] = performance.getEntriesByType("navigation");
// A page from the cache carries an old time. Before Safari 16.4, only Back is known to give one.
if (arrival && (arrival.transferSize ?? arrival.type !== "back_forward")) {
  skew = Date.parse(page.dataset.now) - (Date.now() - performance.now() + arrival.responseStart);
}

const format = (options) => new Intl.DateTimeFormat(language, options);
// English has both clocks, so there the device decides.
const hourCycle = new Intl.DateTimeFormat(language === "en" ? [] : language, { hour: "numeric" }).resolvedOptions().hourCycle;
const clock = { hour: "numeric", minute: "2-digit", hourCycle };
const today = format(clock);
const thisWeek = format({ weekday: "short", ...clock });
const anyDay = format({ month: "short", day: "numeric", ...clock });
const relative = new Intl.RelativeTimeFormat(language, { style: "short" });

function absolute(when, now) {
  if (when.toDateString() === new Date(now).toDateString()) return today.format(when);
  return (Math.abs(when - now) < 6 * 86400e3 ? thisWeek : anyDay).format(when);
}

function countdown(seconds) {
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= 2 * size) ?? ["second", 1];
  return relative.format(Math.round(seconds / size), unit).replace(/(\d) /, "$1\u00a0");
}

function showTimes() {
  const now = Date.now() + skew;
  // A page that is cut off cannot know the time left, since an outage gives it back.
  const isKnown = !("cutOff" in page.dataset);
  for (const time of document.querySelectorAll("time[data-countdown], time[data-local]")) {
    const when = new Date(time.dateTime);
    const left = Math.max(0, Math.ceil((when - now) / 1000));
    let text = absolute(when, now);
    if (time.dataset.countdown === "seconds") {
      text = isKnown ? left : "–";
      time.classList.toggle("urgent", isKnown && left <= Math.min(15, time.dataset.span / 2));
      time.style.setProperty("--left", isKnown ? Math.min(1, left / time.dataset.span) : 0);
    } else if ("countdown" in time.dataset && left && isKnown) {
      text += ` (${countdown(left)})`;
    }
    if (time.textContent !== `${text}`) time.textContent = text;
  }
}

function fillNonces() {
  for (const input of document.querySelectorAll("input[data-nonce]")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    input.value ||= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

// Sent by a page that has just changed, with the server's time when it knows it.
document.addEventListener("page:updated", ({ detail }) => {
  if (detail?.now) skew = Date.parse(detail.now) - Date.now();
  showTimes();
  fillNonces();
});
setInterval(showTimes, 250);
showTimes();
fillNonces();

// Sharing. Plain http has neither the share sheet nor the clipboard API.

function copyBySelection(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "visually-hidden";
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text, button)) return prompt(page.dataset.copyByHand, text);
  }
  if (button.ariaLive) return;
  const label = [...button.childNodes];
  button.ariaLive = "polite";
  button.textContent = page.dataset.copied;
  setTimeout(() => {
    button.ariaLive = null;
    button.replaceChildren(...label);
  }, 2000);
}

document.addEventListener("click", async ({ target }) => {
  // This button has a job of its own, so nothing takes the share sheet's place.
  const also = target.closest("[data-also-share]")?.dataset;
  if (also) return navigator.share?.({ url: also.alsoShare, text: also.shareText }).catch(() => {});
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const { share, shareText, copy: text = share } = button.dataset;
  if (!share || !navigator.share) return copy(text, button);
  try {
    await navigator.share({ url: share, text: shareText });
  } catch (error) {
    if (error.name !== "AbortError") copy(text, button);
  }
});
