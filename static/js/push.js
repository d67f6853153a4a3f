// On every page: the service worker, the app's badge, and tidying up notifications.

import { recall, site, unsubscribe } from "./push-subscription.js";

function showBadge() {
  const { waiting } = document.body.dataset;
  if (waiting !== undefined) navigator.setAppBadge?.(Number(waiting)).catch(() => {});
}

async function closeNotificationsOfThisPage() {
  if (document.hidden) return;
  const registration = await navigator.serviceWorker.ready;
  for (const shown of (await registration.getNotifications?.()) ?? []) {
    const path = shown.data?.path ?? shown.navigate;
    if (path && new URL(path, location).pathname === location.pathname) shown.close();
  }
}

// A notification can make a move, so a browser that signs out must stop getting them.
async function stopBeforeSigningOut(event) {
  const form = event.target;
  const target = new URL(form.getAttribute("action") ?? "", location);
  if (target.pathname !== site.signOut || !recall("push")) return;
  event.preventDefault();
  navigator.setAppBadge?.(0).catch(() => {});
  await unsubscribe().finally(() => form.submit());
}

showBadge();
new MutationObserver(showBadge).observe(document.body, { attributeFilter: ["data-waiting"] });

if ("serviceWorker" in navigator) {
  navigator.serviceWorker.register(site.worker).catch(() => {});
  closeNotificationsOfThisPage();
  document.addEventListener("visibilitychange", closeNotificationsOfThisPage);
  document.addEventListener("submit", stopBeforeSigningOut);
}
