// This browser's push subscription, and what the server has been told of it.

const meta = document.querySelector('meta[name="push"]');
export const site = meta.dataset;

export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

export class Refusal extends Error {}

/** Storage throws where site data is blocked, and there nothing is remembered. */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

export async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // Starting afresh sheds a subscription that has died, or was made for another key or person.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: meta.content });
  const { endpoint, keys } = subscription.toJSON();
  const response = await post(site.devices, { endpoint, ...keys });
  const { device, message } = await response.json();
  if (!response.ok) throw new Refusal(message);
  const old = recall("push");
  remember("push", { device, endpoint, key: meta.content, person: site.person });
  if (old && old.device !== device) await remove(old.device);
}

/** Follows a renewed subscription, a new server key, or a guest who has signed in. */
async function keepUp() {
  const told = recall("push");
  if (!canPush || !told || !site.person || Notification.permission !== "granted") return false;
  const { pushManager } = await navigator.serviceWorker.ready;
  const current = await pushManager.getSubscription();
  if (current?.endpoint === told.endpoint && told.key === meta.content && told.person === site.person) return false;
  await subscribe();
  return true;
}

/** Whether it was renewed just now. After a failure, the next page tries again. */
export const upToDate = keepUp().catch(() => false);

export async function unsubscribe() {
  const { device } = recall("push");
  remember("push", null);
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  await Promise.allSettled([remove(device), subscription?.unsubscribe()]);
}

function remove(device) {
  return post(`${site.devices}${device}/remove/`, {});
}

function post(url, fields) {
  const headers = { "X-CSRFToken": site.csrf, Accept: "application/json" };
  return fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
}
