/** A server, and phones to play on it. */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

import { audit } from "./accessibility.js";

export const ROOT = join(import.meta.dirname, "..");
export const BINARY = process.env.SANDTABLE ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug", "sandtable");

/** `localhost` counts as a secure origin, and would hide what plain HTTP on a LAN lacks. */
const HOST = "sandtable.test";
/** The same server, as it would be after the laptop has moved to another network. */
const OTHER_HOST = "moved.test";

export function findChromium() {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return process.env.CHROMIUM ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

export class Table {
  #data = mkdtempSync(join(tmpdir(), "sandtable-"));
  #port = 0;
  #server;
  #browser;
  #faults = [];

  /** Starts a server and a browser, which last for as long as a test does. */
  static async open(test) {
    const table = new Table();
    test.after(() => table.#close());
    await table.startServer();
    table.#browser = await chromium.launch({
      executablePath: findChromium(),
      args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP ${OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", "--disable-quic"],
    });
    return table;
  }

  async startServer() {
    const flags = ["--host", "127.0.0.1", "--port", String(this.#port), "--data", this.#data];
    this.#server = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.#server.stdout), "line");
    this.#port = Number(line.split(":").at(-1));
  }

  async killServer() {
    if (this.#server.kill("SIGKILL")) await once(this.#server, "exit");
  }

  get otherAddress() {
    return `http://${OTHER_HOST}:${this.#port}`;
  }

  /** A phone of its own, at the home page. */
  async phone(options = {}) {
    const context = await this.#browser.newContext({
      baseURL: `http://${HOST}:${this.#port}`,
      viewport: { width: 360, height: 700 },
      deviceScaleFactor: 1.5,
      hasTouch: true,
      isMobile: true,
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.#faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.#faults.push(message.text()));
    await page.goto("/");
    // axe-core needs timers, which a page without scripts lacks.
    return new Phone(page, options.javaScriptEnabled !== false ? this.#faults : undefined);
  }

  async #close() {
    await this.#browser?.close();
    await this.killServer();
    rmSync(this.#data, { recursive: true });
    assert.deepEqual(this.#faults, []);
  }
}

export class Phone {
  taps = 0;
  #faults;

  /** What is inaccessible on its screens goes in `faults`, if there are any to keep. */
  constructor(page, faults) {
    this.page = page;
    this.#faults = faults;
  }

  /** Taps an element, or the button, link, option or drawer with this text, and lets the page settle. */
  async tap(target) {
    await (await this.find(target)).tap();
    this.taps += 1;
    await this.settled();
  }

  /** The element that {@link tap} would, brought into view. */
  async find(target) {
    const named = (text) => this.page.locator("button, a, label.pick, summary", { hasText: text }).filter({ visible: true });
    const element = (typeof target === "string" || target instanceof RegExp ? named(target) : target).first();
    await element.evaluate((node) => node.scrollIntoView({ block: node.closest(".dock") ? "nearest" : "center" }));
    return element;
  }

  /** Waits until what was tapped has been sent, and the page that it leads to has loaded. */
  async settled() {
    await this.page.waitForLoadState();
    await this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    await this.page.waitForLoadState();
  }

  /** The form of the question on screen, once it is one of these. */
  async asked(...keys) {
    const form = this.page.locator(keys.map((key) => `.question > form[data-key="${key}"]`).join(", "));
    await form.waitFor().catch(async (cause) => {
      throw new Error(`Not asked ${keys}: ${await this.page.locator(".question").allInnerTexts()}`, { cause });
    });
    return form;
  }

  /** Waits for a question, and taps the answer with this text. */
  async answer(key, text) {
    await this.tap((await this.asked(key)).locator("button", { hasText: text }));
  }

  /** Waits for a roll, and gives its outcome or its one face. */
  async roll(key, result) {
    const form = await this.asked(key);
    await this.tap(form.locator(["face", "outcome", "passes"].map((way) => `[name=${way}][value="${result}"]`).join(", ")));
  }

  /** The key of the question on screen, if there is one. */
  question() {
    return this.page.evaluate(() => document.querySelector(".question > form.answer")?.dataset.key);
  }

  /** Both phones take the first answer to everything, until either is asked `key`. Gives that phone. */
  async playWith(other, key) {
    for (;;) {
      for (const phone of [this, other]) {
        await phone.page.reload();
        const asked = await phone.question();
        if (asked === key) return phone;
        if (asked) await phone.tap((await phone.asked(asked)).locator("button:not([type=button])").filter({ visible: true }));
      }
    }
  }

  /** Takes the plain answer to everything until one of `keys` is asked, and gives that key, or nothing at the end. */
  async playOn(...keys) {
    for (let key = await this.question(); key; key = await this.question()) {
      if (keys.includes(key)) return key;
      const form = await this.asked(key);
      const end = form.locator('button[value="end"]');
      await this.tap((await end.count()) ? end : form.locator("button:not([type=button])").filter({ visible: true }));
    }
  }

  sees(text) {
    return this.page.locator("body").getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Starts a game from the home page, tapping each of `choices` on the way. It asks for each die unless they say otherwise. */
  async start(system, names, ...choices) {
    const saysHow = choices.some((choice) => /Quick play|The app rolls|On screen/.test(choice)) || /On screen/.test(system);
    await this.startAsOffered(system, names, ...choices, ...(saysHow ? [] : ["Die by die"]));
  }

  async startAsOffered(system, names, ...choices) {
    await this.tap(system);
    for (const [seat, name] of names.entries()) await this.page.fill(`[name=name-${seat + 1}]`, name);
    for (const choice of choices) await this.tap(choice);
    await this.tap("Start the game");
  }

  /** Takes the seat that another phone is showing an invitation to. */
  async join(host) {
    await this.page.goto(await host.page.locator(".invitation[open] .address a").getAttribute("href"));
    await this.tap("Join as");
  }

  /**
   * Runs axe-core, and checks that nothing is wider than the phone.
   * Outside CI it also saves a screenshot in each colour scheme.
   */
  async look(name, fullPage = false) {
    const save = (page, file) =>
      process.env.CI || page.screenshot({ path: join(import.meta.dirname, "screenshots", `${file}.png`), fullPage, animations: "disabled" });
    await save(this.page, name);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `${name} is ${width} px wide`);
    const saveOther = (page, scheme) => save(page, join(scheme, name));
    this.#faults?.push(...(await audit(this.page, saveOther)).map((fault) => `${name}: ${fault}`));
  }
}
