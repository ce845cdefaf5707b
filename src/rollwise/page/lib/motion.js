// Pauses and animations. With reduced motion nothing moves, but the pauses stay, so that people can
// still follow the game.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Two taps within this many milliseconds are a double tap. */
export const DOUBLE_TAP = 400;

export const sleep = (ms) => new Promise((done) => (ms > 0 ? setTimeout(done, ms) : done(null)));

export const mayAnimate = (ms) => ms > 0 && !reduced.matches && !document.hidden;

/**
 * Animate a node, and resolve when it is done. This waits on a timer and not on the animation,
 * because a hidden tab draws no frames.
 */
export async function runAnimation(node, frames, ms, options = {}) {
  if (!mayAnimate(ms)) return;
  const timing = { duration: ms, easing: "ease-out", fill: "both", ...options };
  const animation = node.animate(frames, timing);
  await sleep(ms + (options.delay ?? 0));
  animation.cancel();
}

export const between = (low, high) => low + Math.random() * (high - low);
