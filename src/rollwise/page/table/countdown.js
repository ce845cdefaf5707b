// Counting down a wait whose length the server has sent only once.

/**
 * Returns `secondsLeft(subject, seconds)`. The count starts when a `subject` is first passed, and
 * the result is null if `seconds` is. `onTick` is called every second.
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
