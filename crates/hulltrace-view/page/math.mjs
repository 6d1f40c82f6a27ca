// Vectors and poses.

/** @import { Bounds, Pose, Vector } from "./types.mjs" */

/** @type {(a: Vector, b: Vector) => Vector} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(point: Vector, direction: Vector, distance: number) => Vector} */
export const along = (point, [x, y, z], distance) => add(point, [x * distance, y * distance, z * distance]);

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const between = (a, b, share) => along(a, subtract(b, a), share);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(bounds: Bounds, origin: Vector) => Bounds} */
export const moved = ([low, high], origin) => [add(low, origin), add(high, origin)];

/**
 * The eight corners of a box. Bits 0 to 2 of a corner's number say whether it is high in x, y and z.
 * @type {(bounds: Bounds) => Vector[]}
 */
export const cornersOf = (bounds) =>
  Array.from({ length: 8 }, (_, n) => [bounds[n & 1][0], bounds[(n >> 1) & 1][1], bounds[n >> 2][2]]);

/**
 * Where the x, y and z axis point after a pitch, a yaw and a roll in degrees: ahead, to the left and up.
 * @param {Vector} angles
 * @returns {[Vector, Vector, Vector]}
 */
export function axesOf(angles) {
  const [sinPitch, sinYaw, sinRoll] = angles.map((degrees) => Math.sin((degrees * Math.PI) / 180));
  const [cosPitch, cosYaw, cosRoll] = angles.map((degrees) => Math.cos((degrees * Math.PI) / 180));
  /** @type {Vector} */
  const ahead = [cosPitch * cosYaw, cosPitch * sinYaw, -sinPitch];
  /** @type {Vector} */
  const left = [
    sinRoll * sinPitch * cosYaw - cosRoll * sinYaw,
    sinRoll * sinPitch * sinYaw + cosRoll * cosYaw,
    sinRoll * cosPitch,
  ];
  return [ahead, left, cross(ahead, left)];
}

/** The floats of one body's matrix: three rows of four. */
export const MATRIX_FLOATS = 12;

/**
 * The matrix that takes a body's points into the world. That of a hidden body takes them all to one place.
 * @param {Pose} pose
 */
export function matrixOf({ origin, angles, shown }) {
  const [x, y, z] = axesOf(angles);
  return [0, 1, 2].flatMap((row) => (shown ? [x[row], y[row], z[row], origin[row]] : [0, 0, 0, 0]));
}

/**
 * A point or a direction of a body, in the world.
 * @param {Float32Array} matrices
 * @param {number} body
 * @param {ArrayLike<number>} vector
 * @param {0 | 1} weight 1 for a point, and 0 for a direction.
 * @returns {Vector}
 */
export function transformed(matrices, body, vector, weight) {
  /** @param {number} at */
  const row = (at) =>
    matrices[at] * vector[0] + matrices[at + 1] * vector[1] + matrices[at + 2] * vector[2] + matrices[at + 3] * weight;
  const first = body * MATRIX_FLOATS;
  return [row(first), row(first + 4), row(first + 8)];
}

/**
 * Numbers as text, without needless zeros.
 * @param {number[]} numbers
 */
export function rounded(numbers, places = 2) {
  return numbers.map((number) => Number(number.toFixed(places)) + 0).join(", ");
}
