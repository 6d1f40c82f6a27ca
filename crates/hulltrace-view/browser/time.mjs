// Prints how long a level takes from the start of `hulltrace view` until it is on screen: node time.mjs LEVEL [FLAG]...

import { launch, newTab, serve, show } from "./harness.mjs";

const browser = await launch();
const { page } = await newTab(browser, { width: 1280, height: 720 });
const start = performance.now();
const { url, stop } = await serve("view", ...process.argv.slice(2));
try {
  const served = performance.now();
  await show(page, url);
  // A screenshot waits for the drawing to end.
  await page.screenshot({ clip: { x: 640, y: 360, width: 1, height: 1 } });
  console.log(
    `address after ${(served - start).toFixed(0)} ms, on screen after ${(performance.now() - start).toFixed(0)} ms`,
  );
} finally {
  await stop();
  await browser.close();
}
