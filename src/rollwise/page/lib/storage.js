// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

const PREFIX = "rollwise:";
const unsaved = new Map();

export function recall(key, otherwise = null) {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Remember a value; null forgets it. Says whether that will outlive the page. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** Whether what was last remembered under a key will outlive the page. */
export const isStored = (key) => !unsaved.has(key);

function storedKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The values of all the keys that begin alike, in the order of the keys. */
export function recallAll(start) {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])];
  const wanted = keys.filter((key) => key.startsWith(start)).sort();
  return wanted.map((key) => recall(key)).filter((value) => value !== null);
}
