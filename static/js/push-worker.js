// The service worker: notifications, and a page for when there is no connection.
// It caches that page, with its art and script, and nothing else.

const { CONFIG } = self;

self.addEventListener("install", (event) => {
  const keep = (cache) => cache.addAll([CONFIG.offlinePage, ...CONFIG.offlineAssets]);
  // Notifications must work even where there is no room for the offline page.
  event.waitUntil(caches.open(CONFIG.cache).then(keep).catch(() => {}));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await self.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== CONFIG.cache) await caches.delete(name);
  await self.clients.claim();
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const kept = (url) => caches.match(url, { ignoreVary: true });
  if (request.mode === "navigate") {
    const live = async () => (await event.preloadResponse) ?? fetch(request);
    event.respondWith(live().catch(() => kept(CONFIG.offlinePage)));
  } else if (CONFIG.offlineAssets.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => kept(request)));
  }
});

self.addEventListener("push", (event) => event.waitUntil(receive(event.data)));

async function receive(data) {
  // Safari takes the permission away after a push that shows nothing, so even a garbled one shows.
  let nudge = { title: "Rent Party", tag: "rent-party", path: "/" };
  try {
    nudge = { ...nudge, ...data.json() };
  } catch {}
  await show(nudge, { renotify: true });
  if (nudge.waiting !== undefined) await showBadge(nudge.waiting);
}

let lastShowing = Promise.resolve();

/** One at a time: Chromium loses a notification if the tray is listed while it is being shown. */
function show(nudge, options) {
  const showNow = () => replace(nudge, options);
  return (lastShowing = lastShowing.then(showNow, showNow));
}

async function replace({ title, body, tag, path, action }, options) {
  const id = crypto.randomUUID();
  await self.registration.showNotification(title, {
    body,
    tag,
    icon: CONFIG.icon,
    badge: CONFIG.badge,
    data: { path, action, id },
    actions: action ? [{ action: "act", title: action.label }] : [],
    ...options,
  });
  // Safari keeps an older notification with the same tag.
  for (const shown of await self.registration.getNotifications({ tag })) if (shown.data?.id !== id) shown.close();
}

function showBadge(count) {
  return navigator.setAppBadge?.(count).catch(() => {});
}

self.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  event.waitUntil(event.action ? act(notification) : open(notification.data.path));
});

async function act({ title, tag, data: { path, action } }) {
  const response = await fetch(action.path, { method: "POST", credentials: "omit" }).catch(() => null);
  if (!response?.ok) return open(path);
  const { message } = await response.json().catch(() => ({}));
  if (message) await show({ title, body: message, tag, path }, { silent: true });
}

async function open(path) {
  const url = new URL(path, self.location);
  const windows = await self.clients.matchAll({ type: "window" });
  const there = windows.find((client) => new URL(client.url).pathname === url.pathname);
  if (!there) return self.clients.openWindow(url);
  await there.focus();
  if (there.url !== url.href) await there.navigate(url);
}
