// Offers notifications. The browser's own question comes only after a tap.

import { canPush, recall, Refusal, remember, subscribe, upToDate } from "./push-subscription.js";

const ASK_AGAIN_AFTER = 7 * 24 * 3600 * 1000;

const panel = document.querySelector("[data-push]");
const isInvitation = panel.dataset.push === "invitation";
const later = panel.querySelector("[data-push-later]");
const error = panel.querySelector("[data-push-error]");

function currentStep() {
  // Only Apple's touch devices have `standalone`, which is false outside the Home Screen.
  const isInSafari = navigator.standalone === false && navigator.maxTouchPoints > 0;
  if (!canPush) return isInSafari && isSecureContext ? "install" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && recall("push") ? "on" : "ask";
}

function show(step) {
  for (const part of panel.querySelectorAll("[data-push-step]")) part.hidden = part.dataset.pushStep !== step;
}

function explain(failure) {
  if (failure instanceof Refusal) return failure.message;
  // Brave has its push service off by default, and then aborts every subscription.
  return navigator.brave && failure.name === "AbortError" ? error.dataset.braveError : error.dataset.pushError;
}

async function enable({ currentTarget: button }) {
  button.disabled = error.hidden = true;
  try {
    if ((await Notification.requestPermission()) === "granted") {
      await subscribe();
      if (!isInvitation) return location.reload();
    }
    const step = currentStep();
    show(step);
    if (later) later.hidden = step !== "ask";
    panel.querySelector(`[data-push-step="${step}"]`).focus();
  } catch (failure) {
    error.textContent = explain(failure);
    error.hidden = false;
  } finally {
    button.disabled = false;
  }
}

panel.querySelector("[data-push-enable]").addEventListener("click", enable);
later?.addEventListener("click", () => {
  remember("push-declined", Date.now());
  panel.hidden = true;
});

const wasRenewed = await upToDate;
const device = recall("push")?.device;
const { knownDevices } = panel.querySelector("[data-known-devices]").dataset;
if (wasRenewed && !isInvitation) location.reload();
// The server has dropped this device, so the player is asked again.
if (!wasRenewed && !knownDevices.split(" ").includes(String(device))) remember("push", null);

const step = currentStep();
show(step);
panel.querySelector(`[data-device="${device}"] [data-this-device]`)?.removeAttribute("hidden");
if (isInvitation) {
  const wasDeclined = Date.now() - recall("push-declined") < ASK_AGAIN_AFTER;
  panel.hidden = wasDeclined || !["ask", "install"].includes(step);
}
