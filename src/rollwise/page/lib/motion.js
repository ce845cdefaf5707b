// Time and movement. With reduced motion nothing moves, but pauses stay, so play can be followed.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Two taps within so many milliseconds are meant as one. */
export const DOUBLE_TAP = 400;

export const sleep = (ms) => new Promise((done) => (ms > 0 ? setTimeout(done, ms) : done(null)));

export const mayAnimate = (ms) => ms > 0 && !reduced.matches && !document.hidden;

/** Animate a node, and resolve when it is done. A timer decides, as hidden tabs draw no frames. */
export async function runAnimation(node, frames, ms, options = {}) {
  if (!mayAnimate(ms)) return;
  const timing = { duration: ms, easing: "ease-out", fill: "both", ...options };
  const animation = node.animate(frames, timing);
  await sleep(ms + (options.delay ?? 0));
  animation.cancel();
}

export const between = (low, high) => low + Math.random() * (high - low);
