// The choice of what is shown: the hull, the layers and the height cut, with the legend.

/** @import { Input } from "./input.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Colour } from "./types.mjs" */
import { element, field, make, showFault } from "./dom.mjs";
import { load, unpack } from "./link.mjs";
import { Marks } from "./marks.mjs";
import { moved, subtract } from "./math.mjs";
import { colour, css, PAINTS, SLOPES } from "./paints.mjs";

const HULL_NAMES = ["Point", "Standing", "Large", "Crouched"];

const SPAWN = colour(0x51e898);

/** The colours of a navigation graph's plain walks, its jumps, and the ways that need a door, lift or teleporter. */
const EDGES = [colour(0x0ca68f, 0.8), colour(0xff922b, 0.6), colour(0xda77f2)];

/** A hull reaches past the level's own bounds by less than this, in units. */
const CUT_MARGIN = 72;

/**
 * @param {Scene} scene
 * @param {Input} input
 */
export function setUpLayers(scene, input) {
  const spawns = new Marks(false);
  for (const { origin, yaw } of scene.level.spawns) spawns.player(moved(scene.level.player, origin), yaw, SPAWN);
  scene.set("spawns", spawns);
  setUpSwitches(scene);
  setUpCut(scene);
  if (scene.level.kind === "hull") setUpHulls(scene, input);
  for (const change of ["hull", "layers"]) scene.addEventListener(change, () => showLegend(scene));
}

/**
 * @param {Scene} scene
 * @param {Input} input
 */
function setUpHulls(scene, input) {
  for (const [hull, [low, high]] of scene.level.hulls) {
    const choice = make("button", HULL_NAMES[hull]);
    const choose = () => scene.showHull(hull).catch(showFault);
    choice.onclick = choose;
    input.bind(`Digit${hull}`, choose);
    element("hulls").append(choice);
    scene.addEventListener("hull", () => {
      choice.ariaPressed = String(scene.hull === hull);
      if (scene.hull !== hull) return;
      const mover = hull === 0 ? "a point" : `the origin of a ${subtract(high, low).join("×")} box`;
      element("hull-note").textContent = `Hull ${hull}: what stops ${mover}.`;
    });
  }
}

/** @param {Scene} scene */
function setUpSwitches(scene) {
  const { kind, isServed, isMatch, other } = scene.level;
  /** @type {[string, string, boolean][]} */
  const layers = [
    ["entities", kind === "hull" ? "Brush entities" : "Things", kind !== "tile"],
    ["triggers", "Triggers", kind === "hull"],
    ["liquids", "Liquids", kind === "hull"],
    ["spawns", "Spawn points", true],
    ["seams", "Seams", kind === "hull" && !isMatch],
    ["graph", "Navigation", kind === "sector" && isServed],
    ["differences", "Differences", other !== null],
    ["edges", "Edges", kind !== "tile"],
  ];
  for (const [layer, name] of layers.filter(([, , exists]) => exists)) {
    const box = Object.assign(make("input"), { type: "checkbox", checked: !scene.hidden.has(layer) });
    box.onchange = () => {
      if (box.checked) scene.hidden.delete(layer);
      else scene.hidden.add(layer);
      scene.dispatchEvent(new Event("layers"));
      scene.redraw();
    };
    if (layer === "graph") box.addEventListener("change", () => loadGraph(scene).catch(showFault), { once: true });
    element("layers").append(make("label", box, ` ${name}`));
  }
}

/** @param {Scene} scene */
async function loadGraph(scene) {
  const note = element("hull-note");
  note.textContent = "Building the navigation graph…";
  /** @type {string[]} */
  const kinds = await load("graph").finally(() => note.replaceChildren());
  const marks = new Marks(false);
  kinds.map(unpack).forEach((ends, kind) => {
    for (let at = 0; at < ends.length; at += 6) {
      const [x0, y0, z0, x1, y1, z1] = ends.subarray(at, at + 6);
      marks.line(
        [
          [x0, y0, z0 + 2],
          [x1, y1, z1 + 2],
        ],
        EDGES[kind],
        1.5,
      );
    }
  });
  scene.set("graph", marks);
  note.textContent = "Navigation: walks are green, jumps orange, and doors, lifts and teleporters purple.";
}

/** @param {Scene} scene */
function setUpCut(scene) {
  const slider = field("cut");
  const [low, high] = scene.level.bounds;
  element("cut-row").hidden = scene.isFlat;
  slider.min = String(Math.floor(low[2]));
  slider.max = String(Math.ceil(high[2]) + CUT_MARGIN);
  slider.value = slider.max;
  const apply = () => {
    const isOff = slider.value === slider.max;
    // Half a unit up, so that a floor at just this height is kept whole.
    scene.cut = isOff ? Number.POSITIVE_INFINITY : slider.valueAsNumber + 0.5;
    element("cut-height").textContent = isOff ? "none" : `z ${slider.value}`;
    scene.redraw();
  };
  slider.oninput = apply;
  apply();
}

/** @param {Scene} scene */
function showLegend(scene) {
  /** @type {[string, Colour][]} */
  const entries = scene.isFlat ? [] : Object.entries(SLOPES);
  for (const [name, { legend, colour }] of Object.entries(PAINTS)) {
    if (legend && scene.shows(name) && scene.geometry?.batches.has(name)) entries.push([legend, colour]);
  }
  if (scene.level.other && scene.shows("only_here")) {
    entries.push(["solid only here", PAINTS.only_here.colour], ["solid only in the other", PAINTS.only_there.colour]);
  }
  const lines = entries.map(([name, colour]) => {
    const swatch = Object.assign(make("span"), { className: "swatch" });
    swatch.style.background = css(colour);
    return make("span", swatch, name);
  });
  element("legend").replaceChildren(...lines);
}
