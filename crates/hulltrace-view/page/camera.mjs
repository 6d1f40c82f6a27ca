// The point of view.

/** @import { Vector } from "./types.mjs" */
import { along, axesOf, clamp, dot, subtract } from "./math.mjs";

/** The tangent of half the view's height. */
const SPREAD = 0.7;

/** The share of the view that is filled by what the camera is placed to see. */
const FILL = 0.88;

export class Camera {
  /** @type {Vector} */
  position = [0, 0, 0];
  /** In degrees; positive looks down. */
  pitch = 0;
  /** In degrees; 0 faces +x and 90 faces +y. */
  yaw = 90;
  /** The view's size, in CSS pixels. */
  width = 1;
  height = 1;

  /** Where the view's own axes point: ahead, to the left and up. */
  get axes() {
    return axesOf([this.pitch, this.yaw, 0]);
  }

  /** The tangents of half the view's width and of half its height. */
  get spread() {
    return [(SPREAD * this.width) / this.height, SPREAD];
  }

  /**
   * @param {number} down In degrees.
   * @param {number} left In degrees.
   */
  turn(down, left) {
    this.pitch = clamp(this.pitch + down, -89, 89);
    this.yaw = (((this.yaw + left) % 360) + 360) % 360;
  }

  /**
   * A point in the view's own axes.
   * @param {Vector} point
   */
  toView(point) {
    const offset = subtract(point, this.position);
    return this.axes.map((axis) => dot(axis, offset));
  }

  /**
   * The pixel at which a point is seen, unless it is out of view.
   * @param {Vector} point
   */
  project(point) {
    const [ahead, left, up] = this.toView(point);
    const x = -left / ahead / this.spread[0];
    const y = -up / ahead / this.spread[1];
    const isSeen = ahead > 0 && Math.abs(x) <= 1 && Math.abs(y) <= 1;
    return isSeen ? { x: ((x + 1) / 2) * this.width, y: ((y + 1) / 2) * this.height } : null;
  }

  /**
   * The direction through a pixel. It goes 1 unit ahead.
   * @param {{x: number, y: number}} pixel
   */
  ray({ x, y }) {
    const [ahead, left, up] = this.axes;
    const across = along(ahead, left, (1 - (2 * x) / this.width) * this.spread[0]);
    return along(across, up, (1 - (2 * y) / this.height) * this.spread[1]);
  }

  /**
   * The place from which some points just fill the view, as the camera is turned now.
   * @param {Vector[]} points
   */
  placeToSee(points) {
    const [ahead, ...across] = this.axes;
    /** @type {Vector} */
    let place = [0, 0, 0];
    let depth = Number.POSITIVE_INFINITY;
    across.forEach((axis, index) => {
      // Two opposite sides of the view are each brought up against the points. The camera is where they meet.
      const spread = this.spread[index] * FILL;
      const [one, other] = [1, -1].map((sign) =>
        points.reduce(
          (most, point) => Math.max(most, sign * dot(axis, point) - spread * dot(ahead, point)),
          -Number.MAX_VALUE,
        ),
      );
      place = along(place, axis, (one - other) / 2);
      depth = Math.min(depth, -(one + other) / (2 * spread));
    });
    return along(place, ahead, depth - 16);
  }
}
