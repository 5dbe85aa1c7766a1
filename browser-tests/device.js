/** A host that serves the static site under a path, and a phone whose browser can be restarted. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { chromium } from "playwright-core";

import { findChromium, Phone, ROOT } from "./table.js";

const SITE = process.env.SANDTABLE_SITE ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "site");
export const SAMPLES = join(ROOT, "crates", "import", "samples");
const PATH = "/clubs/owls/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

export class Device {
  /** Text that the host adds to the service worker, which makes a new version of it. */
  release = "";
  /** How many times slower Chromium makes its pages. That does not reach the service worker. */
  throttling = 1;
  faults = [];
  #profile = mkdtempSync(join(tmpdir(), "sandtable-phone-"));
  #port = 0;
  #host = createServer((request, response) => {
    const name = new URL(request.url, this.home).pathname.replace(PATH, "") || "index.html";
    try {
      const file = readFileSync(join(SITE, name));
      response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
      response.end(name === "service-worker.js" ? file + this.release : file);
    } catch {
      response.writeHead(404).end();
    }
  });

  /** It lasts for as long as a test does. Its first page is `page`, within the site. */
  static async open(test, page = "") {
    const device = new Device();
    test.after(() => device.#close());
    await device.connect();
    await device.restart(page);
    return device;
  }

  get home() {
    return `http://127.0.0.1:${this.#port}${PATH}`;
  }

  async connect() {
    await once(this.#host.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#host.address().port;
  }

  cutTheNetwork() {
    this.#host.close();
    this.#host.closeAllConnections();
  }

  /** Closes the browser, if it is open, and opens it at a page, after a pause if one is given. */
  async restart(page = "", pauseMs = 0) {
    await this.browser?.close();
    this.browser = await chromium.launchPersistentContext(this.#profile, {
      executablePath: findChromium(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"],
      viewport: { width: 360, height: 700 },
      deviceScaleFactor: 1.5,
      hasTouch: true,
      isMobile: true,
    });
    await setTimeout(pauseMs);
    this.phone = await this.tab(page);
    return this.phone;
  }

  async tab(address = "") {
    const page = await this.browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
    if (this.throttling > 1) {
      const session = await this.browser.newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: this.throttling });
    }
    await page.goto(new URL(address, this.home).href);
    await page.locator(".masthead").waitFor();
    return new Phone(page, this.faults);
  }

  async #close() {
    await this.browser?.close();
    this.cutTheNetwork();
    rmSync(this.#profile, { recursive: true });
    assert.deepEqual(this.faults, []);
  }
}

/** Plays until one of `keys` is asked, or to the end, passing the phone to whoever is wanted. */
export async function passRound(phone, ...keys) {
  for (;;) {
    const key = await phone.question();
    if (keys.includes(key) || (await phone.page.locator("#result").count())) return;
    if (!key) await phone.tap(phone.page.locator("#dock [data-hand-over] button"));
    else if (key === "flip") await phone.tap(phone.page.locator(".card.offered"));
    else await phone.tap((await phone.asked(key)).locator("button:not([type=button])").filter({ visible: true }));
  }
}

/** Starts Master Roster on one phone, and hands in both lists. */
export async function startMasterRoster(phone) {
  await phone.start("Master Roster", ["Ann", "Bo"], "The app rolls");
  for (const file of ["lantern.toml", "rustwater.toml"]) {
    await passRound(phone, "roster");
    await phone.page.setInputFiles("[name=main]", join(SAMPLES, file));
    await phone.tap("Read my list");
    await phone.tap("Hand in this list");
  }
}
