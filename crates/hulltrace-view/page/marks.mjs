// What is drawn over the level: lines, polygons and names.

/** @import { Bounds, Colour, Vector } from "./types.mjs" */
import { along, axesOf, between, cornersOf } from "./math.mjs";

/** The floats of a stroke: its two ends, its colour, and its width in pixels. */
export const STROKE_FLOATS = 11;

/** The corners of each side of a box, anticlockwise as seen from outside. */
const SIDES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export class Marks {
  /** @type {number[]} */
  strokes = [];
  /** @type {{corners: Vector[], paint: string}[]} */
  polygons = [];
  /** @type {{at: Vector, text: string}[]} */
  labels = [];

  /** @param {boolean} showsThrough Whether the lines are also seen, faintly, through the level. */
  constructor(showsThrough = true) {
    this.showsThrough = showsThrough;
  }

  /**
   * A line through some points.
   * @param {Vector[]} points
   * @param {Colour} colour
   */
  line(points, colour, width = 2) {
    for (let index = 1; index < points.length; index++) {
      this.strokes.push(...points[index - 1], ...points[index], ...colour, width);
    }
    return this;
  }

  /**
   * @param {Vector} point
   * @param {Colour} colour
   */
  dot(point, colour, width = 9) {
    return this.line([point, point], colour, width);
  }

  /**
   * A filled polygon with its outline.
   * @param {Vector[]} corners
   * @param {string} paint
   * @param {Colour} colour
   */
  polygon(corners, paint, colour) {
    if (corners.length < 3) return this;
    this.polygons.push({ corners, paint });
    return this.line([...corners, corners[0]], colour, 1.5);
  }

  /**
   * The edges of a box, and its sides if they have a paint.
   * @param {Bounds} bounds
   * @param {Colour} colour
   * @param {string} [paint]
   */
  box(bounds, colour, paint) {
    const corners = cornersOf(bounds);
    corners.forEach((corner, number) => {
      for (const bit of [1, 2, 4]) {
        if (!(number & bit)) this.line([corner, corners[number | bit]], colour, 1.5);
      }
    });
    if (paint) this.polygons.push(...SIDES.map((side) => ({ corners: side.map((number) => corners[number]), paint })));
    return this;
  }

  /**
   * A player's box, with a line the way that it faces.
   * @param {Bounds} bounds
   * @param {number} yaw
   * @param {Colour} colour
   * @param {{paint?: string, name?: string}} extras
   */
  player(bounds, yaw, colour, { paint, name } = {}) {
    const [low, high] = bounds;
    const [x, y] = between(low, high, 0.5);
    /** @type {Vector} */
    const eye = [x, y, low[2] + 0.8 * (high[2] - low[2])];
    if (name) this.label([x, y, high[2]], name);
    return this.box(bounds, colour, paint).line([eye, along(eye, axesOf([0, yaw, 0])[0], high[0] - low[0])], colour, 3);
  }

  /**
   * @param {Vector} at
   * @param {string} text
   */
  label(at, text) {
    this.labels.push({ at, text });
    return this;
  }
}
