/** Fetches the program. It comes packed with xz, which makes it a third smaller than a host's gzip would. */

/* exported download, PROGRAM */

const PROGRAM = "sandtable-%VERSION%.wasm";

/**
 * Puts the program in a cache, unpacked, unless it is there.
 * @param {Cache} cache
 * @param {(bytes: number) => void} [unpacked] It is told the size of each part as that comes.
 */
async function download(cache, unpacked) {
  if (await cache.match(PROGRAM)) return;
  const { ok, status, body } = await fetch(`${PROGRAM}.xz`);
  if (!ok || !body) throw new Error(`The download failed with status ${status}.`);
  const { XzReadableStream } = /** @type {typeof import("xz-decompress")} */ (Reflect.get(self, "xz-decompress"));
  const reader = new XzReadableStream(body).getReader();
  /** @type {BlobPart[]} */
  const parts = [];
  for (let part = await reader.read(); part.value; part = await reader.read()) {
    parts.push(part.value.slice());
    unpacked?.(part.value.length);
  }
  await cache.put(PROGRAM, new Response(new Blob(parts), { headers: { "content-type": "application/wasm" } }));
}
