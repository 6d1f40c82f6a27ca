// Runs `hulltrace` and a headless Chromium. HULLTRACE_BINARY names the program, and HULLTRACE_ROOT the repository.

/** @import { Browser, Page } from "playwright-core" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BINARY = process.env.HULLTRACE_BINARY ?? "hulltrace";
export const ROOT = process.env.HULLTRACE_ROOT ?? ".";

/** How long anything may take, in milliseconds. WebGL in software is slow on a busy machine. */
const PATIENCE = 90_000;

/** @param {string[]} flags */
export function launch(...flags) {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args, timeout: PATIENCE });
}

/**
 * Starts a command that serves a page on a free loopback port.
 * @param {string[]} args
 */
export async function serve(...args) {
  const child = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"], timeout: 3 * PATIENCE });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  for await (const url of createInterface(child.stdout)) return { url, stop };
  throw new Error(`hulltrace ${args.join(" ")} printed no address`);
}

/**
 * Starts a game's server on a free loopback port. `type` gives its console a command.
 * @param {string} level
 */
export async function host(level) {
  const args = ["serve", level, "--listen", "127.0.0.1:0", "--log", "warn"];
  const child = spawn(BINARY, args, { stdio: ["pipe", "pipe", "inherit"], timeout: 3 * PATIENCE });
  /** @param {string} command */
  const type = (command) => child.stdin.write(`${command}\n`);
  type("status");
  for await (const line of createInterface(child.stdout)) {
    const [name, address] = line.split(/ +/);
    if (name === "address") return { address, type, stop: () => child.kill() };
  }
  throw new Error(`hulltrace ${args.join(" ")} printed no address`);
}

/**
 * A new tab, and the list to which the errors of its console are added.
 * @param {Browser} browser
 */
export async function newTab(browser, viewport = { width: 800, height: 500 }) {
  const page = await browser.newPage({ viewport });
  /** @type {string[]} */
  const errors = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    // WebGL reports a wrong call as a mere warning.
    if (message.type() === "error" || /GL_INVALID|WebGL: /.test(message.text())) errors.push(message.text());
  });
  return { page, errors };
}

/**
 * Goes to a page, and waits until its level is on screen.
 * @param {Page} page
 * @param {string} url
 */
export async function show(page, url) {
  await page.goto(url);
  await page.waitForSelector("body[data-state=shown], #message.fault");
  if (await page.isVisible("#message")) throw new Error(await page.innerText("#message"));
}
