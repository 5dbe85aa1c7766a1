/**
 * The database, kept in IndexedDB in blocks, so that an answer writes only what it changed. Each write
 * is whole or not at all, and is refused if anything else has written since the data was read.
 */

/* exported Store */

const BLOCK = 32_768;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function areAlike(one, other) {
  const [words, others] = [one, other].map((it) => new Int32Array(it.buffer, it.byteOffset, it.length / 4));
  if (!words || words.length !== others?.length) return false;
  for (let at = 0; at < words.length; at++) if (words[at] !== others[at]) return false;
  return true;
}

class Store {
  /** How many writes there had been when `bytes` was read or written. */
  revision = 0;
  /** @type {Uint8Array} */
  bytes = new Uint8Array();

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
    database.onversionchange = () => database.close();
  }

  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => ["blocks", "notes"].forEach((it) => request.result.createObjectStore(it));
    const store = new Store(await outcome(request));
    const transaction = store.database.transaction(["blocks", "notes"]);
    /** @type {[Uint8Array[], number | undefined]} */
    const [blocks, revision] = await Promise.all([
      outcome(transaction.objectStore("blocks").getAll()),
      outcome(transaction.objectStore("notes").get("revision")),
    ]);
    store.revision = revision ?? 0;
    store.bytes = new Uint8Array(blocks.reduce((length, block) => length + block.length, 0));
    blocks.forEach((block, nth) => store.bytes.set(block, nth * BLOCK));
    return store;
  }

  /** Whether nothing else has written since. */
  async isCurrent(transaction = this.database.transaction("notes")) {
    return ((await outcome(transaction.objectStore("notes").get("revision"))) ?? 0) === this.revision;
  }

  /**
   * Returns once the bytes are on the disk, and says whether it was still the writer.
   * @param {Uint8Array} bytes
   */
  async write(bytes) {
    const transaction = this.database.transaction(["blocks", "notes"], "readwrite", { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (!(await this.isCurrent(transaction))) return false;
    const blocks = transaction.objectStore("blocks");
    for (let at = 0; at < bytes.length; at += BLOCK) {
      if (!areAlike(bytes.subarray(at, at + BLOCK), this.bytes.subarray(at, at + BLOCK))) blocks.put(bytes.slice(at, at + BLOCK), at / BLOCK);
    }
    blocks.delete(IDBKeyRange.lowerBound(Math.ceil(bytes.length / BLOCK)));
    transaction.objectStore("notes").put(this.revision + 1, "revision");
    await done;
    [this.bytes, this.revision] = [bytes, this.revision + 1];
    return true;
  }
}
