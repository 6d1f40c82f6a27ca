// The viewer as a person uses it. Every test also fails on any error in the browser's console.

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BINARY, host, launch, newTab, ROOT, serve, show } from "./harness.mjs";

const ASSETS = join(ROOT, "crates/hulltrace-maps/assets");
const FIXTURES = join(ROOT, "tests/fixtures");
const PIXELWALK = join(FIXTURES, "maps/pixelwalk.bsp");

const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "hulltrace-view-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * A tab that is closed with its test.
 * @param {TestContext} context
 * @param {string} url
 */
async function open(context, url) {
  const { page, errors } = await newTab(browser);
  context.after(async () => {
    const seen = [...errors];
    await page.close();
    assert.deepEqual(seen, []);
  });
  await show(page, url);
  return page;
}

/**
 * Runs a command for the length of a test, and opens its page.
 * @param {TestContext} context
 * @param {string[]} args
 */
async function visit(context, ...args) {
  const { url, stop } = await serve(...args);
  context.after(stop);
  return { page: await open(context, url), stop };
}

/**
 * Waits until an element has some text, and returns all of its text.
 * @param {Page} page
 * @param {string} id
 * @param {string | RegExp} text
 */
const told = (page, id, text) => page.locator(`#${id}`, { hasText: text }).innerText();

/**
 * The view as it is drawn now, without what is written over it.
 * @param {Page} page
 * @param {string} name
 */
async function picture(page, name) {
  await page.screenshot({ path: `screenshots/${name}.png` });
  return page.screenshot({ clip: { x: 400, y: 150, width: 250, height: 200 } });
}

/** @param {string} table */
function rowsOf(table) {
  const [header, ...rows] = table
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((column, index) => [column, Number(row[index])])));
}

/**
 * Walks, saves the table, and checks that `hulltrace move` goes through just the same places.
 * @param {Page} page
 * @param {string} key
 * @param {string[]} moveArgs
 */
async function walkAndReplay(page, key, moveArgs) {
  await page.click("#walk");
  await told(page, "status", "on the ground");
  await page.keyboard.down(key);
  await told(page, "status", /Speed\s*[1-9]\d/);
  await page.keyboard.press("Space");
  await told(page, "status", "in the air");
  await page.keyboard.up(key);
  await page.keyboard.press("KeyF");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const file = await download.path();
  const walked = rowsOf(readFileSync(file, "utf8"));
  const replayed = rowsOf(execFileSync(BINARY, ["move", ...moveArgs, "--inputs", file], { encoding: "utf8" }));
  /** @param {Record<string, number>} row */
  const place = ({ x, y, z }) => [x, y, z ?? 0].map((value) => Math.fround(value) + 0);
  assert.deepEqual(walked.map(place), replayed.map(place));
  assert.notDeepEqual(place(walked[0]), place(walked[walked.length - 1]));
}

test("a hull level is drawn, picked, cut and traced, and its pixelwalk is played", async (context) => {
  const { page } = await visit(context, "view");
  await told(page, "seams-note", "3 of 6");
  const standing = await picture(page, "standing");
  await page.click("#hulls >> text=Point");
  await told(page, "hull-note", "Hull 0");
  const point = await picture(page, "point");
  assert.ok(!point.equals(standing));
  await page.fill("#cut", "60");
  assert.ok(!point.equals(await picture(page, "cut")));
  await page.click("#hulls >> text=Standing");

  await page.mouse.click(600, 330);
  assert.match(await told(page, "picked", "Clip node"), /Model\s+0\s+Class\s+worldspawn[\s\S]*\(0, 0, 1\) at 36/);

  await page.keyboard.down("Shift");
  await page.mouse.move(600, 330);
  await page.mouse.down();
  await page.mouse.move(560, 340, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  assert.match(await told(page, "traced", "Clip node"), /, 36\.03125/);
  await page.click("#step-on");
  await told(page, "step-number", /^2 of/);
  await told(page, "steps", "The move ends at this plane");

  await page.selectOption("#seams", { index: 2 });
  await told(page, "seam", "reports its top (clip node 42)");
  await told(page, "labels", "held in the air");
  await picture(page, "pixelwalk");
});

test("a walk under other rules is saved as a table that move plays to the same bits", async (context) => {
  const level = join(FIXTURES, "maps/works.bsp");
  const { page } = await visit(context, "view", level);
  const choices = { rules: "quakeworld", profile: "robust", scalar: "fixed" };
  for (const [key, value] of Object.entries(choices)) await page.getByLabel(key, { exact: true }).selectOption(value);
  await walkAndReplay(page, "KeyW", [level, ...Object.entries(choices).map(([key, value]) => `--${key}=${value}`)]);
});

test("a Doom level has its graph, and can be walked", async (context) => {
  const level = join(ASSETS, "yard.wad");
  const { page } = await visit(context, "view", level);
  await page.getByLabel("Navigation").check();
  await told(page, "hull-note", "walks are green");
  await picture(page, "doom");
  await page.getByLabel("Navigation").uncheck();
  await walkAndReplay(page, "KeyW", [level]);
});

test("a tile level shows its polarity, and can be walked", async (context) => {
  const level = join(ASSETS, "meadow.tmx");
  const { page } = await visit(context, "view", level);
  await told(page, "legend", "pushes east");
  await picture(page, "tiles");
  await walkAndReplay(page, "KeyD", [level]);
});

test("a page in one file has a recording to scrub, step and follow", async (context) => {
  const file = join(scratch, "match.html");
  const recording = join(FIXTURES, "server/works-played.v1.f32.rec");
  execFileSync(BINARY, ["view", join(FIXTURES, "maps/works.bsp"), "--recording", recording, "-o", file]);
  const page = await open(context, pathToFileURL(file).href);
  await page.selectOption("#follow", { index: 1 });
  const first = await told(page, "followed", "Position");
  await page.fill("#tick", "100");
  await page.click("#tick-on");
  await told(page, "time", "tick 101 ");
  assert.notEqual(await told(page, "followed", "Position"), first);
  await page.selectOption("#events", { index: 0 });
  await told(page, "time", "tick 210 ");
  await picture(page, "recording");
  await told(page, "seams-note", "flush sides");
});

test("two builds are compared", async (context) => {
  const { page } = await visit(context, "view", PIXELWALK, "--compare", join(FIXTURES, "maps/pixelwalk_rounding.bsp"));
  await told(page, "comparison-note", /Hull 1 differs in \d+ place/);
  await told(page, "seams-note", /\d+ came and \d+ went/);
  await picture(page, "comparison");
});

test("a person plays against a bot", async (context) => {
  const { page } = await visit(context, "play", "--bots", "1");
  await told(page, "scores", "bot 1");
  await page.keyboard.down("KeyW");
  await told(page, "status", /Speed\s*[1-9]\d\d/);
  await picture(page, "match");
});

test("a player follows the server to its next map, and is told if it lacks the file", async (context) => {
  const { address, type, stop } = await host(PIXELWALK);
  context.after(stop);
  const { page } = await visit(context, "play", PIXELWALK, "--server", address);
  await told(page, "status", "Score");
  type("map works.bsp");
  await told(page, "title", "works.bsp");
  await page.waitForSelector("body[data-state=shown]");
  await told(page, "status", "Score");
  await page.keyboard.down("KeyW");
  await told(page, "status", /Speed\s*[1-9]/);
  type(`map ${join(ASSETS, "yard.wad")}`);
  await told(page, "message", "yard.wad");
});

test("the camera and the hull stay as they are when the page is reloaded", async (context) => {
  const { page } = await visit(context, "view");
  const overview = await told(page, "status", "Camera");
  await page.keyboard.press("Digit0");
  await told(page, "hull-note", "Hull 0");
  await page.mouse.move(500, 250);
  await page.mouse.wheel(0, -200);
  const moved = await page.locator("#status", { hasNotText: overview.split("\n")[1] }).innerText();
  await show(page, page.url());
  assert.equal(await told(page, "status", "Camera"), moved);
  await told(page, "hull-note", "Hull 0");
});

test("a name stays text, and a bad file and a lost connection are each told", async (context) => {
  const level = join(scratch, "<b>map.bsp");
  copyFileSync(PIXELWALK, level);
  const { page, stop } = await visit(context, "view", level);
  assert.equal(await page.innerText("#title"), "<b>map.bsp");
  await told(page, "seams-note", "flush sides");
  writeFileSync(level, readFileSync(PIXELWALK).subarray(0, 500));
  await page.reload();
  await told(page, "message", "<b>map.bsp: ");
  copyFileSync(PIXELWALK, level);
  await show(page, page.url());
  await told(page, "seams-note", "flush sides");
  assert.deepEqual(await stop(), [0, null]);
  await told(page, "message", "connection to hulltrace is lost");
});

test("a browser with no WebGL is told so", async (context) => {
  const plain = await launch("--disable-3d-apis");
  context.after(() => plain.close());
  const { url, stop } = await serve("view");
  context.after(stop);
  await assert.rejects(show((await newTab(plain)).page, url), /WebGL 2/);
});
