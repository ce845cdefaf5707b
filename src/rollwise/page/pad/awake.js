// Keeping the screen on between turns. Browsers allow that only over HTTPS and on localhost.

export function keepAwake(signal) {
  let lock;
  let isAsking = false;

  async function ask() {
    const isHeld = lock && !lock.released;
    if (isHeld || isAsking || document.hidden || !("wakeLock" in navigator)) return;
    isAsking = true;
    // eslint-disable-next-line no-restricted-properties, compat/compat -- looked for just above
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    if (signal.aborted) lock?.release();
  }

  // The browser releases the lock when the page is hidden, and Safari grants it only after a tap.
  document.addEventListener("visibilitychange", ask, { signal });
  addEventListener("click", ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}
