// All that is shown. It is drawn again only when something has changed.

/** @import { Level, Pose, Vector } from "./types.mjs" */
import { Camera } from "./camera.mjs";
import { canvas, element, make } from "./dom.mjs";
import { Geometry } from "./geometry.mjs";
import { load } from "./link.mjs";
import { Marks } from "./marks.mjs";
import { along, between, MATRIX_FLOATS, matrixOf } from "./math.mjs";
import { PAINTS } from "./paints.mjs";
import { Renderer } from "./renderer.mjs";

/** How long a flight to a place takes, in seconds. */
const FLIGHT = 0.5;

/** The most names that are shown at once. */
const MAX_LABELS = 80;

/** It sends the events `hull`, once another hull is shown; `layers`, when one is switched; and `drawn`. */
export class Scene extends EventTarget {
  camera = new Camera();
  /**
   * Where the camera sees the whole level from.
   * @type {Vector}
   */
  overview = [0, 0, 0];
  /**
   * What is drawn, by name. The level's own faces are `level`.
   * @type {Map<string, Geometry | Marks>}
   */
  drawings = new Map();
  /** The names of the layers and the drawings that are switched off. */
  hidden = new Set(["triggers", "graph"]);
  /** Faces above this height are left out. */
  cut = Number.POSITIVE_INFINITY;
  hull = 0;
  isWalking = false;
  /**
   * A point that the camera keeps straight ahead of it, at a distance.
   * @type {{point: Vector, distance: number} | null}
   */
  pivot = null;

  /** @type {Map<string, (seconds: number) => boolean>} */
  #animations = new Map();
  /** @type {Map<number, Geometry>} */
  #hulls = new Map();
  #wantedHull = 0;
  #renderer;
  #isDue = false;
  #haveBodiesMoved = true;
  #lastFrame = 0;

  /**
   * @param {Level} level
   * @param {Renderer} renderer
   */
  constructor(level, renderer) {
    super();
    this.level = level;
    this.isFlat = level.kind === "tile";
    this.matrices = Renderer.matricesFor(level.poses.length);
    this.#renderer = renderer;
    this.resetBodies();
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(canvas());
  }

  /** @param {number} hull */
  async showHull(hull) {
    this.#wantedHull = hull;
    const geometry = this.#hulls.get(hull) ?? Geometry.unpack(await load(`geometry-${hull}`));
    this.#hulls.set(hull, geometry);
    if (this.#wantedHull !== hull) return;
    this.hull = hull;
    this.set("level", geometry);
    this.dispatchEvent(new Event("hull"));
  }

  /** The faces of the hull that is shown. */
  get geometry() {
    return this.#hulls.get(this.hull);
  }

  /**
   * Whether faces of a paint are shown.
   * @param {string} paint
   */
  shows(paint) {
    return !this.hidden.has(PAINTS[paint]?.layer ?? "");
  }

  /**
   * Puts a drawing in place of any other of its name.
   * @param {string} name
   * @param {Geometry | Marks | null} drawing
   */
  set(name, drawing) {
    if (drawing) this.drawings.set(name, drawing);
    else this.drawings.delete(name);
    this.redraw();
  }

  /** @param {Iterable<[number, Pose]>} poses */
  moveBodies(poses) {
    for (const [body, pose] of poses) {
      this.matrices.set(matrixOf(pose), body * MATRIX_FLOATS);
      this.#haveBodiesMoved = true;
    }
    this.redraw();
  }

  /** Puts every body where the level starts it. */
  resetBodies() {
    this.moveBodies(this.level.poses.entries());
  }

  /**
   * Calls `step` before each frame with the time since the last, until it returns false or another takes its name.
   * @param {string} name
   * @param {((seconds: number) => boolean) | null} step
   */
  animate(name, step) {
    if (step) this.#animations.set(name, step);
    else this.#animations.delete(name);
    this.redraw();
  }

  /**
   * Flies to where some points fill the view.
   * @param {Vector[]} points
   */
  flyTo(points, pitch = this.camera.pitch, yaw = this.camera.yaw) {
    const { camera } = this;
    const from = { ...camera };
    const to = Object.assign(new Camera(), camera, { pitch, yaw }).placeToSee(points);
    const turn = ((((yaw - from.yaw) % 360) + 540) % 360) - 180;
    let time = 0;
    this.pivot = null;
    this.animate("flight", (seconds) => {
      time = Math.min(time + seconds / FLIGHT, 1);
      const share = time * time * (3 - 2 * time);
      camera.position = between(from.position, to, share);
      camera.pitch = from.pitch + (pitch - from.pitch) * share;
      camera.yaw = from.yaw + turn * share;
      return time < 1;
    });
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#lastFrame = performance.now();
    requestAnimationFrame(() => this.#frame());
  }

  #frame() {
    const now = performance.now();
    for (const [name, step] of [...this.#animations]) {
      if (!step((now - this.#lastFrame) / 1000)) this.#animations.delete(name);
    }
    if (this.pivot) this.camera.position = along(this.pivot.point, this.camera.axes[0], -this.pivot.distance);
    if (this.#haveBodiesMoved) this.#renderer.setMatrices(this.matrices);
    this.#haveBodiesMoved = false;
    this.#renderer.draw(this);
    this.#placeLabels();
    this.#isDue = false;
    if (this.#animations.size > 0) this.redraw();
    this.#lastFrame = now;
    this.dispatchEvent(new Event("drawn"));
  }

  /** Shows each name that is in view and clear of the others. Those of later drawings come first. */
  #placeLabels() {
    /** @type {{x: number, y: number, text: string}[]} */
    const placed = [];
    for (const [name, drawing] of [...this.drawings].reverse()) {
      if (!(drawing instanceof Marks) || this.hidden.has(name)) continue;
      for (const { at, text } of drawing.labels) {
        const pixel = placed.length < MAX_LABELS ? this.camera.project(at) : null;
        if (!pixel) continue;
        const isClear = placed.every(
          ({ x, y, text: other }) =>
            Math.abs(y - pixel.y) > 16 || Math.abs(x - pixel.x) > 10 + 3.5 * (text.length + other.length),
        );
        if (isClear) placed.push({ ...pixel, text });
      }
    }
    const spans = placed.map(({ x, y, text }) => {
      const span = make("span", text);
      span.style.left = `${x}px`;
      span.style.top = `${y}px`;
      return span;
    });
    element("labels").replaceChildren(...spans);
  }

  #resize() {
    const view = canvas();
    this.camera.width = Math.max(view.clientWidth, 1);
    this.camera.height = Math.max(view.clientHeight, 1);
    const width = Math.round(this.camera.width * devicePixelRatio);
    const height = Math.round(this.camera.height * devicePixelRatio);
    if (view.width === width && view.height === height) return;
    view.width = width;
    view.height = height;
    this.redraw();
  }
}
