// Faces, ready to be drawn and picked from.

/** @import { PackedGeometry, Vector } from "./types.mjs" */
import { unpack } from "./link.mjs";
import { cross, subtract } from "./math.mjs";
import { PAINTS } from "./paints.mjs";

/** The floats of a corner: x, y and z about its body, and that body. */
export const CORNER_FLOATS = 4;

/** The floats of a face: its number of corners, its paint, its normal, a kind of source, and that source's numbers. */
const FACE_FLOATS = 8;

export class Geometry {
  /**
   * The corners of each paint's triangles, and of its outline.
   * @type {Map<string, {triangles: number[], lines: number[]}>}
   */
  batches = new Map();

  /**
   * @param {Float32Array} corners
   * @param {Float32Array} faces
   * @param {Float32Array} creases Pairs of a face and one of its edges.
   * @param {string[]} words The names of paints and of kinds of source.
   */
  constructor(corners, faces, creases, words) {
    this.corners = corners;
    this.faces = faces;
    this.words = words;
    this.faceCount = faces.length / FACE_FLOATS;
    /** The first corner of each face, and then the number of corners. */
    this.starts = new Uint32Array(this.faceCount + 1);
    /** The normal at each corner. */
    this.normals = new Float32Array((corners.length / CORNER_FLOATS) * 3);
    for (let face = 0; face < this.faceCount; face++) {
      const first = this.starts[face];
      const end = first + faces[face * FACE_FLOATS];
      const { triangles } = this.#batch(face);
      this.starts[face + 1] = end;
      for (let corner = first; corner < end; corner++) {
        for (let axis = 0; axis < 3; axis++) this.normals[corner * 3 + axis] = faces[face * FACE_FLOATS + 2 + axis];
        if (corner >= first + 2) triangles.push(first, corner - 1, corner);
      }
    }
    for (let at = 0; at < creases.length; at += 2) {
      const face = creases[at];
      const corner = this.starts[face] + creases[at + 1];
      this.#batch(face).lines.push(corner, corner + 1 === this.starts[face + 1] ? this.starts[face] : corner + 1);
    }
  }

  /** @param {PackedGeometry} packed */
  static unpack({ corners, faces, creases, words }) {
    return new Geometry(unpack(corners), unpack(faces), unpack(creases), words);
  }

  /**
   * Convex polygons of the world, each anticlockwise as seen from outside.
   * @param {{corners: Vector[], paint: string}[]} polygons
   */
  static of(polygons) {
    const words = Object.keys(PAINTS);
    const corners = polygons.flatMap((polygon) => polygon.corners.flatMap((corner) => [...corner, 0]));
    const faces = polygons.flatMap(({ corners, paint }) => {
      const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
      return [corners.length, words.indexOf(paint), ...normal, 0, 0, 0];
    });
    return new Geometry(new Float32Array(corners), new Float32Array(faces), new Float32Array(), words);
  }

  /** @param {number} face */
  paintOf(face) {
    return this.words[this.faces[face * FACE_FLOATS + 1]];
  }

  /**
   * The part of the map that a face comes from.
   * @param {number} face
   */
  sourceOf(face) {
    const [kind, ...numbers] = this.faces.subarray(face * FACE_FLOATS + 5, (face + 1) * FACE_FLOATS);
    return { kind: this.words[kind], numbers };
  }

  /** @param {number} face */
  #batch(face) {
    const paint = this.paintOf(face);
    const batch = this.batches.get(paint) ?? { triangles: [], lines: [] };
    this.batches.set(paint, batch);
    return batch;
  }
}
