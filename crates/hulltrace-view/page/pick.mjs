// Finding the face under the pointer, and telling what it is.

/** @import { Input, Pixel } from "./input.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Facts, Vector } from "./types.mjs" */
import { section, showFacts } from "./dom.mjs";
import { CORNER_FLOATS } from "./geometry.mjs";
import { Marks } from "./marks.mjs";
import { along, cross, dot, rounded, subtract, transformed } from "./math.mjs";
import { colour, PAINTS } from "./paints.mjs";

const OUTLINE = colour(0xffe14d);

/** @typedef {{face: number, body: number, point: Vector, normal: Vector, corners: Vector[]}} Hit */

/**
 * The nearest face that is drawn at a pixel.
 * @param {Scene} scene
 * @param {Pixel} pixel
 * @returns {Hit | null}
 */
export function faceAt(scene, pixel, { onlyOpaque = false } = {}) {
  const { geometry, matrices, camera } = scene;
  if (!geometry) return null;
  const direction = camera.ray(pixel);
  /** @param {number} corner */
  const bodyOf = (corner) => geometry.corners[corner * CORNER_FLOATS + 3];
  /** @param {number} corner */
  const place = (corner) => transformed(matrices, bodyOf(corner), geometry.corners.subarray(corner * CORNER_FLOATS), 1);
  let nearest = Number.POSITIVE_INFINITY;
  let hit = null;
  for (let face = 0; face < geometry.faceCount; face++) {
    const paint = geometry.paintOf(face);
    if (!scene.shows(paint) || (onlyOpaque && PAINTS[paint].colour[3] < 1)) continue;
    const first = geometry.starts[face];
    const normal = transformed(matrices, bodyOf(first), geometry.normals.subarray(first * 3), 0);
    const approach = dot(normal, direction);
    if (approach >= 0) continue;
    const range = dot(normal, subtract(place(first), camera.position)) / approach;
    const point = along(camera.position, direction, range);
    // Of faces in one plane, the later is drawn over the earlier.
    if (range <= 0 || range > nearest + 1e-3 || point[2] > scene.cut) continue;
    const corners = [];
    for (let corner = first; corner < geometry.starts[face + 1]; corner++) corners.push(place(corner));
    if (!encloses(corners, normal, point)) continue;
    nearest = range;
    hit = { face, body: bodyOf(first), point, normal, corners };
  }
  return hit;
}

/**
 * Whether a point in the plane of a convex polygon lies within it. One with no area encloses nothing.
 * @param {Vector[]} corners
 * @param {Vector} normal
 * @param {Vector} point
 */
function encloses(corners, normal, point) {
  let area = 0;
  for (const [index, from] of corners.entries()) {
    const turn = dot(normal, cross(subtract(corners[(index + 1) % corners.length], from), subtract(point, from)));
    if (turn < -1e-3) return false;
    area += turn;
  }
  return area > 1e-3;
}

/**
 * @param {Scene} scene
 * @param {Hit} hit
 * @returns {Facts}
 */
function factsOf(scene, { face, body, point, normal }) {
  const { geometry, level } = scene;
  if (!geometry) return [];
  const { kind, numbers } = geometry.sourceOf(face);
  const paint = geometry.paintOf(face);
  /** @type {Facts} */
  const facts = [["Kind", PAINTS[paint].legend ?? paint], ...(level.bodies[body] ?? [])];
  if (kind === "tile") {
    const where = `${rounded([point[0], -point[2]], 1)} in pixels`;
    return [...facts, [paint === "solid" ? "Run from tile" : "Tile", numbers.join(", ")], ["Point", where]];
  }
  if (kind === "node") facts.push([scene.hull === 0 ? "Node" : "Clip node", String(numbers[0])]);
  else facts.push(["Part", `${kind} ${numbers[0]}`]);
  const slope = (Math.acos(Math.min(Math.abs(normal[2]), 1)) * 180) / Math.PI;
  facts.push(["Plane", `(${rounded(normal, 4)}) at ${rounded([dot(normal, point)])}`]);
  return [...facts, ["Slope", `${rounded([slope], 1)}°`], ["Point", rounded(point, 1)]];
}

/**
 * @param {Scene} scene
 * @param {Input} input
 */
export function setUpPicking(scene, input) {
  /** @param {Hit | null} hit */
  const show = (hit) => {
    section("pick").hidden = !hit;
    showFacts("picked", hit ? factsOf(scene, hit) : []);
    scene.set("picked", hit && new Marks().polygon(hit.corners, "highlight", OUTLINE));
  };
  input.onClick.push((pixel) => show(scene.isWalking ? null : faceAt(scene, pixel)));
  scene.addEventListener("hull", () => show(null));
}
