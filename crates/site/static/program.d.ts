/** What `src/lib.rs` gives the workers. */

declare function wasm_bindgen(from: { module_or_path: string | Promise<Response> }): Promise<unknown>;

declare namespace wasm_bindgen {
  class Site {
    constructor(address: string, stored: Uint8Array);
    answer(method: string, path: string, headers: string[], body: Uint8Array): Promise<Reply>;
    changed(): Uint8Array | undefined;
  }

  class Reply {
    readonly status: number;
    readonly headers: string[];
    more(): Promise<Uint8Array | undefined>;
  }

  function playtest(settings: string, bookmarks: string[]): string;
}
