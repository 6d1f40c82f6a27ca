// Flying: the camera's own keys and drags.

/** @import { Drag, Input, Pixel } from "./input.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Facts, Vector } from "./types.mjs" */
import { canvas, showFacts, showFault } from "./dom.mjs";
import { CORNER_FLOATS } from "./geometry.mjs";
import { pixelOf } from "./input.mjs";
import { along, between, clamp, cornersOf, distance, rounded } from "./math.mjs";
import { faceAt } from "./pick.mjs";

/** Degrees for each pixel that the mouse moves. */
const SENSITIVITY = 0.18;

/** In units a second, and how many times faster with Shift. */
const SPEED = 600;
const HURRY = 4;

/** The most corners that the overview is fitted to. */
const MAX_OUTLINE = 8192;

const MOVING_KEYS = /^(Key[WASDC]|Space|Arrow)/;

/**
 * The keys that work while flying.
 * @param {Scene} scene
 * @returns {Facts}
 */
export function flyingKeys({ isFlat, level }) {
  /** @type {[string, string, boolean][]} */
  const keys = [
    ["WASD", isFlat ? "pan" : "fly", true],
    ["Space C", "up, down", !isFlat],
    ["Shift", "faster", true],
    ["Drag", isFlat ? "pan" : "look", true],
    ["Right drag", "orbit", !isFlat],
    ["Wheel", "zoom", true],
    ["Click", "pick", true],
    ["Shift drag", "trace", level.isServed && !isFlat],
    ["O", "overview", true],
    ["F", level.isMatch ? "play" : "walk", level.isServed && !level.hasRecording],
    ["K", "play, pause", level.hasRecording],
    [", .", "step a tick", level.hasRecording],
  ];
  return keys.filter(([, , works]) => works).map(([key, action]) => [key, action]);
}

/**
 * @param {Scene} scene
 * @param {Input} input
 */
export function setUpFlying(scene, input) {
  const { camera } = scene;
  /** @type {[number, number]} */
  const overview = scene.isFlat ? [0, 90] : [56, 68];
  [camera.pitch, camera.yaw] = overview;
  const placeCamera = () => {
    scene.overview = camera.placeToSee(outlineOf(scene));
    camera.position = scene.overview;
    if (scene.level.isServed && !scene.level.isMatch) keepOverReloads(scene);
  };
  scene.addEventListener("hull", placeCamera, { once: true });
  input.bind("KeyO", () => scene.isWalking || scene.flyTo(outlineOf(scene), ...overview));

  /** @param {Pixel} by */
  const look = (by) => {
    camera.turn(by.y * SENSITIVITY, -by.x * SENSITIVITY);
    scene.animate("flight", null);
  };
  input.onLook.push(look);
  input.onDrag.push((event, at) => {
    if (scene.isFlat) return { move: (_, by) => pan(scene, by) };
    return event.button === 2 && !scene.pivot ? orbit(scene, at, look) : { move: (_, by) => look(by) };
  });
  input.onKey.push((code) => {
    if (scene.isWalking || !MOVING_KEYS.test(code)) return;
    scene.pivot = null;
    scene.animate("flight", (seconds) => fly(scene, input, Math.min(seconds, 0.25)));
  });
  canvas().addEventListener("wheel", (event) => zoom(scene, event), { passive: false });
  scene.addEventListener("drawn", () => {
    if (scene.isWalking) return;
    const [x, , z] = camera.position;
    const view = `pitch ${rounded([camera.pitch], 0)}, yaw ${rounded([camera.yaw], 0)}`;
    showFacts("status", [["Camera", scene.isFlat ? rounded([x, -z], 0) : `${rounded(camera.position, 0)}; ${view}`]]);
  });
}

/**
 * Goes back to the hull that was shown before the page was reloaded, and to the camera's place unless that was the overview.
 * @param {Scene} scene
 */
function keepOverReloads(scene) {
  const { camera, overview, level } = scene;
  const key = `view ${location.pathname}`;
  let kept;
  try {
    kept = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    // The browser allows no storage.
    return;
  }
  Object.assign(camera, kept.place);
  const hasHull = level.hulls.some(([hull]) => hull === kept.hull);
  if (hasHull && kept.hull !== scene.hull) scene.showHull(kept.hull).catch(showFault);
  addEventListener("pagehide", () => {
    const { position, pitch, yaw } = camera;
    const place = distance(position, overview) > 1 ? { position, pitch, yaw } : {};
    sessionStorage.setItem(key, JSON.stringify({ place, hull: scene.hull }));
  });
}

/**
 * Some of the corners of the world, which stand for its shape.
 * @param {Scene} scene
 */
function outlineOf({ geometry, level }) {
  const corners = geometry?.corners ?? [];
  const stride = Math.ceil(corners.length / CORNER_FLOATS / MAX_OUTLINE) * CORNER_FLOATS;
  const [low, high] = level.bounds;
  /** @type {Vector[]} */
  const points = [];
  for (let at = 0; at < corners.length; at += stride) {
    // The faces of a map that is not sealed can reach to the end of the coordinates.
    const [x, y, z] = [0, 1, 2].map((axis) => clamp(corners[at + axis], low[axis], high[axis]));
    if (corners[at + 3] === 0) points.push([x, y, z]);
  }
  return points.length > 0 ? points : cornersOf(level.bounds);
}

/**
 * Moves by the keys that are down. Returns whether any is.
 * @param {Scene} scene
 * @param {Input} input
 * @param {number} seconds
 */
function fly({ camera, isFlat }, input, seconds) {
  const [ahead, left] = camera.axes;
  const forward = input.axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]);
  const sideways = input.axis(["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]);
  const rise = input.axis(["Space"], ["KeyC"]);
  const speed = (isFlat ? -camera.position[1] : SPEED) * (input.has("ShiftLeft", "ShiftRight") ? HURRY : 1);
  input.tapped.clear();
  const wish = along(along([0, 0, isFlat ? forward : rise], ahead, isFlat ? 0 : forward), left, sideways);
  camera.position = along(camera.position, wish, speed * seconds);
  return [...input.held].some((code) => MOVING_KEYS.test(code));
}

/**
 * Drags a tile level along with the pointer.
 * @param {Scene} scene
 * @param {Pixel} by
 */
function pan(scene, by) {
  const { camera } = scene;
  const unitsInPixel = (-2 * camera.position[1] * camera.spread[1]) / camera.height;
  camera.position = along(camera.position, [-by.x, 0, by.y], unitsInPixel);
  scene.redraw();
}

/**
 * Turns about the surface under a pixel, which stays where it is in the view.
 * @param {Scene} scene
 * @param {Pixel} at
 * @param {(by: Pixel) => void} look
 * @returns {Drag}
 */
function orbit(scene, at, look) {
  const { camera } = scene;
  const centre = faceAt(scene, at)?.point ?? between(...scene.level.bounds, 0.5);
  const seen = camera.toView(centre);
  return {
    move(_, by) {
      look(by);
      camera.position = camera.axes.reduce((point, axis, index) => along(point, axis, -seen[index]), centre);
    },
  };
}

/**
 * @param {Scene} scene
 * @param {WheelEvent} event
 */
function zoom(scene, event) {
  event.preventDefault();
  const { camera, level, pivot } = scene;
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  const factor = 1.0015 ** clamp(pixels, -400, 400);
  if (pivot) {
    pivot.distance *= factor;
  } else {
    /** @type {Vector} */
    const middle = between(...level.bounds, 0.5);
    // Steps are long far from the level and short within it.
    const beyond = distance(camera.position, middle) - distance(...level.bounds) / 4;
    const range = scene.isFlat ? -camera.position[1] : Math.max(beyond, SPEED);
    const next = along(camera.position, camera.ray(pixelOf(event)), range * (1 - factor));
    if (!scene.isFlat || next[1] < -16) camera.position = next;
  }
  scene.animate("flight", null);
}
