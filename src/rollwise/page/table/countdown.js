// The seconds that are left of a wait which the server has told of once.

/**
 * Gives `secondsLeft(subject, seconds)`, which counts from when a subject was first asked about,
 * and is null for no wait. `onTick` is called as each second passes.
 */
export function countdown(onTick) {
  let watched;
  let end;
  let timer;
  return (subject, seconds) => {
    clearTimeout(timer);
    if (seconds === null || seconds === undefined) return null;
    if (subject !== watched) [watched, end] = [subject, performance.now() + 1000 * seconds];
    const left = Math.max(0, end - performance.now());
    if (left) timer = setTimeout(onTick, Math.ceil(left % 1000) + 1);
    return Math.ceil(left / 1000);
  };
}
