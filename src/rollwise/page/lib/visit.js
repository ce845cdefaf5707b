// A visit lasts while one screen is shown. Its signal cancels that screen's slow requests.

/** What is asked of the coach may wait for a solve, which is given up once nobody waits for it. */
const OF_THE_COACH =
  /\/(advice|chances|verdict|review|accounts|standing|value|target|practice|chart)(\?|$)/;

let visit;

/** End the last visit, and give the signal of the next. */
export function nextVisit() {
  visit?.abort();
  visit = new AbortController();
  dispatchEvent(new Event("visit"));
  return visit.signal;
}

/** The signal that withdraws a request when its screen is left, if it is such a request. */
export const withdrawal = (path) => (OF_THE_COACH.test(path) ? visit?.signal : undefined);
