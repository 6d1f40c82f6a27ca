// Starts the page: the level first, and then whatever takes longer.

/** @import { Level } from "./types.mjs" */
import { setUpComparison } from "./comparison.mjs";
import { canvas, clearMessage, element, make, section, showFault, showKeys } from "./dom.mjs";
import { flyingKeys, setUpFlying } from "./fly.mjs";
import { Input } from "./input.mjs";
import { setUpLayers } from "./layers.mjs";
import { Link, load } from "./link.mjs";
import { setUpPicking } from "./pick.mjs";
import { Renderer } from "./renderer.mjs";
import { Scene } from "./scene.mjs";
import { setUpSeams } from "./seams.mjs";
import { setUpTimeline } from "./timeline.mjs";
import { setUpTracing } from "./trace.mjs";
import { Walk } from "./walk.mjs";

const KINDS = { hull: "Hull level", sector: "Doom level", tile: "Tile level" };

const POINT_HULL = 0;
const STANDING_HULL = 1;

/** @param {Level} level */
function showHeading({ file, map, kind, warnings }) {
  const name = map ? `${file}: ${map}` : file;
  document.title = `${name} · hulltrace`;
  element("title").textContent = name;
  element("subtitle").textContent = KINDS[kind];
  section("warnings").hidden = warnings.length === 0;
  element("warnings").replaceChildren(...warnings.map((warning) => make("li", warning)));
}

async function start() {
  const renderer = new Renderer(canvas());
  canvas().addEventListener("webglcontextlost", () =>
    showFault("The browser has taken WebGL away. Reload the page.", true),
  );
  /** @type {Level} */
  const level = await load("level");
  const scene = new Scene(level, renderer);
  const input = new Input();
  const link = level.isServed ? new Link() : null;
  showHeading(level);
  setUpFlying(scene, input);
  setUpLayers(scene, input);
  setUpPicking(scene, input);
  showKeys(flyingKeys(scene));
  if (level.other) setUpComparison(scene);
  if (link && !scene.isFlat) setUpTracing(scene, input, link);

  // Players are drawn at their own size, so they belong among walls that are not grown.
  const hasPlayers = level.isMatch || level.hasRecording;
  await scene.showHull(level.kind === "hull" && !hasPlayers ? STANDING_HULL : POINT_HULL);
  await new Promise((resolve) => scene.addEventListener("drawn", resolve, { once: true }));
  clearMessage();
  element("message").addEventListener("click", clearMessage);
  const walk = link && !level.hasRecording ? new Walk(scene, input, link) : null;
  document.body.dataset.state = "shown";

  if (level.isMatch) walk?.start(false);
  if (level.hasRecording) setUpTimeline(scene, input).catch(showFault);
  if (level.kind === "hull" && !level.isMatch) {
    setUpSeams(scene).catch((cause) => element("seams-note").replaceChildren(cause.message));
  }
}

start().catch((cause) => showFault(cause, true));
