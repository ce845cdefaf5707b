// The app's IndexedDB database. People have data in it, so its layout must not change.
// docs/contributing/app.md describes it.

export const result = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

export const committed = (transaction) =>
  new Promise((done, fail) => {
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error);
  });

/**
 * A request's result, once its transaction is over. Working on it sooner would keep the transaction
 * open, and block other tabs.
 */
export async function finalResult(request) {
  await committed(request.transaction);
  return request.result;
}

let connection;

async function connect() {
  const request = indexedDB.open("rollwise", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" }).createIndex("change", "change");
    request.result.createObjectStore("values");
  };
  const database = await result(request);
  const closed = () => {
    database.close();
    dispatchEvent(new Event("database-closed"));
  };
  // "versionchange" comes before the database is deleted, and "close" after the browser has cleared
  // it.
  database.onversionchange = closed;
  database.onclose = closed;
  return database;
}

/** An object store, in a transaction of its own. */
export async function store(name, mode = "readonly") {
  const begin = async () => {
    connection ??= connect();
    return (await connection).transaction(name, mode, { durability: "strict" }).objectStore(name);
  };
  // Safari drops the connection of a page that has been in the background.
  return begin().catch(() => {
    connection = null;
    return begin();
  });
}

/** Whether the device has a row for this game, even one that says that it was deleted. */
export const isStored = (id) =>
  store("games")
    .then((games) => finalResult(games.count(id)))
    .catch(() => 0);
