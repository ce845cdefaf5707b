// localStorage, as JSON. If it is blocked or full, values stay in memory until the page closes.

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

/** Store a value, or remove it if it is null. Returns whether that reached localStorage. */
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

/** Whether a key's latest value is in localStorage, and not only in memory. */
export const isStored = (key) => !unsaved.has(key);

function storedKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The values of all keys with this prefix, sorted by key. */
export function recallAll(start) {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])];
  const wanted = keys.filter((key) => key.startsWith(start)).sort();
  return wanted.map((key) => recall(key)).filter((value) => value !== null);
}
