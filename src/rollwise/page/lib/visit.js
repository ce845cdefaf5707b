// A visit lasts while one screen is shown. Its signal cancels that screen's slow requests.

let visit;

/** End the last visit, and give the signal of the next. */
export function nextVisit() {
  visit?.abort();
  visit = new AbortController();
  dispatchEvent(new Event("visit"));
  return visit.signal;
}

/** The signal that is aborted when the screen is left. */
export const visitSignal = () => visit?.signal;
