// Dragging a trace, and stepping through its walk.

/** @import { Input } from "./input.mjs" */
/** @import { Link } from "./link.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Trace, Vector } from "./types.mjs" */
import { button, clearMessage, element, field, list, section, showChoices, showFacts, showFault } from "./dom.mjs";
import { Marks } from "./marks.mjs";
import { along, rounded } from "./math.mjs";
import { colour } from "./paints.mjs";
import { faceAt } from "./pick.mjs";

const MADE = colour(0x12b8ff);
const STOPPED = colour(0xff4d5e);
const PIECE = colour(0xffe14d);

/** A dragged trace starts this far off the surface under the pointer, and ends as far behind the one there. */
const CLEARANCE = 24;

/**
 * @param {Scene} scene
 * @param {Input} input
 * @param {Link} link
 */
export function setUpTracing(scene, input, link) {
  const fields = [field("trace-start"), field("trace-end")];
  const run = async () => {
    const [start, end] = fields.map(({ value }) => parsePoint(value));
    show(scene, start, end, await link.ask("trace", { hull: scene.hull, start, end }));
  };
  section("trace").hidden = false;
  element("trace-form").onsubmit = (event) => {
    event.preventDefault();
    clearMessage();
    run().catch(showFault);
  };
  scene.addEventListener("hull", () => scene.drawings.has("trace") && run().catch(showFault));
  input.bind("BracketLeft", () => button("step-back").click(), { repeats: true });
  input.bind("BracketRight", () => button("step-on").click(), { repeats: true });

  input.onDrag.unshift((event, pixel) => {
    const from = event.shiftKey && !scene.isWalking ? faceAt(scene, pixel, { onlyOpaque: true }) : null;
    if (!from) return null;
    const { camera } = scene;
    const start = along(from.point, from.normal, CLEARANCE);
    /** @param {import("./input.mjs").Pixel} at */
    const asFarAsStart = (at) => along(camera.position, camera.ray(at), camera.toView(start)[0]);
    return {
      move: (at) => scene.set("drag", new Marks().line([start, asFarAsStart(at)], MADE, 3)),
      end(at) {
        const to = faceAt(scene, at, { onlyOpaque: true });
        fields[0].value = rounded(start);
        fields[1].value = rounded(to ? along(to.point, to.normal, -CLEARANCE) : asFarAsStart(at));
        scene.set("drag", null);
        section("trace").open = true;
        run().then(() => section("trace").scrollIntoView({ block: "nearest" }), showFault);
      },
    };
  });
}

/**
 * @param {string} text
 * @returns {Vector}
 */
function parsePoint(text) {
  const numbers = (text.match(/[^\s,;()]+/g) ?? []).map(Number);
  if (numbers.length !== 3 || !numbers.every(Number.isFinite)) {
    throw new Error(`"${text}" is not a point: give three numbers, such as 0, 256, 36.5.`);
  }
  return [numbers[0], numbers[1], numbers[2]];
}

/**
 * @param {Scene} scene
 * @param {Vector} start
 * @param {Vector} goal
 * @param {Trace} trace
 */
function show(scene, start, goal, { end, facts, steps }) {
  const marks = new Marks().line([end, goal], STOPPED, 2).line([start, end], MADE, 3);
  scene.set("trace", marks.dot(start, MADE).dot(end, STOPPED).label(start, "start").label(end, "end"));
  scene.set("step", null);
  showFacts("traced", [["End", rounded(end, 5)], ...facts]);
  element("stepper").hidden = steps.length === 0;

  /** @param {number} index */
  const choose = (index) => {
    if (!(index in steps)) return;
    const { model, text, piece, polygon } = steps[index];
    list("steps").selectedIndex = index;
    element("step-number").textContent = `${index + 1} of ${steps.length}`;
    element("step").textContent = `Model ${model}. ${text}`;
    scene.set("step", new Marks().polygon(polygon, "highlight", PIECE).line(piece, PIECE, 6));
  };
  showChoices(
    "steps",
    steps.map(({ model, depth, text }) => `*${model} · depth ${depth} · ${text}`),
    choose,
  );
  button("step-back").onclick = () => choose(list("steps").selectedIndex - 1);
  button("step-on").onclick = () => choose(list("steps").selectedIndex + 1);
  choose(0);
}
