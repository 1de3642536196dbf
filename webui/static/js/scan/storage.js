// The scans in this browser's IndexedDB. A file has a store of its own, so that listing or correcting moves no picture.

const STORES = ["scans", "uploads"];

let connection = null;
let askedToPersist = null;

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// No version is asked for, so a database that a later release has added to still opens. Each record has its own.
async function connect() {
  const request = indexedDB.open("binairo.scans");
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/** Run `work(scans, uploads)` as one transaction, and give its result once that is on disk. */
async function transact(mode, work) {
  if (mode === "readwrite") askedToPersist ??= navigator.storage?.persist?.().catch(() => false); // Or a full disk evicts it all.
  try {
    const transaction = (await (connection ??= connect())).transaction(STORES, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(...STORES.map((name) => transaction.objectStore(name))), done]))[0];
  } catch (error) {
    connection = null; // Phones drop the connection of a tab in the background.
    throw error;
  }
}

export const allRecords = () => transact("readonly", (scans) => resultOf(scans.getAll()));

export const recordOf = (id) => transact("readonly", (scans) => resultOf(scans.get(id)));

export const uploadOf = (id) => transact("readonly", (_, uploads) => resultOf(uploads.get(id)));

/** Store a record, and its upload if given. Gives false, and stores nothing, if the one there has another stamp. */
export const replace = (stamp, record, upload) => transact("readwrite", async (scans, uploads) => {
  if ((await resultOf(scans.get(record.id)))?.stamp !== stamp) return false;
  if (upload) uploads.put(upload, record.id);
  scans.put(record, record.id);
  return true;
});

export const addRecords = (records) => transact("readwrite", (scans) => records.forEach((record) => scans.add(record, record.id)));

export const addUploads = (records, files) => transact("readwrite", (_, uploads) => records.forEach(({ id }, at) => uploads.put(files[at], id)));

export const hasUpload = (id) => transact("readonly", (_, uploads) => resultOf(uploads.count(id)));

export const remove = (id) => transact("readwrite", (...stores) => stores.forEach((store) => store.delete(id)));
