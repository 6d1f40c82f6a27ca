// Draws a scene. A level's faces are uploaded once; what moves in it is a matrix in a texture.

/** @import { Scene } from "./scene.mjs" */
/** @import { Marks } from "./marks.mjs" */
/** @import { Paint } from "./paints.mjs" */
import { Geometry } from "./geometry.mjs";
import { FaceBuffers, Program, StrokeBuffers } from "./gpu.mjs";
import { clamp, distance, MATRIX_FLOATS } from "./math.mjs";
import { BACKGROUND, PAINTS, Shading, SLOPES } from "./paints.mjs";
import { BODIES_IN_ROW, FACE_FRAGMENT, FACE_VERTEX, STROKE_FRAGMENT, STROKE_VERTEX } from "./shaders.mjs";

const CREASE = [0.04, 0.06, 0.1, 0.5];

/** The opacity of what is seen through the level. */
const THROUGH = 0.3;

/** The least distance of the near plane, in units. */
const NEAREST = 2;

export class Renderer {
  /** @type {Map<string, {source: Geometry | Marks, faces: FaceBuffers, strokes?: StrokeBuffers, showsThrough?: boolean}>} */
  #uploaded = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl) throw new Error("This page draws with WebGL 2, which this browser lacks or has switched off.");
    this.gl = gl;
    this.faceProgram = new Program(gl, FACE_VERTEX, FACE_FRAGMENT);
    this.strokeProgram = new Program(gl, STROKE_VERTEX, STROKE_FRAGMENT);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.clearColor(...BACKGROUND);
  }

  /**
   * Room for the matrices of some bodies, in whole rows of the texture.
   * @param {number} bodies
   */
  static matricesFor(bodies) {
    return new Float32Array(Math.ceil(bodies / BODIES_IN_ROW) * BODIES_IN_ROW * MATRIX_FLOATS);
  }

  /** @param {Float32Array} matrices */
  setMatrices(matrices) {
    const { gl } = this;
    const rows = matrices.length / MATRIX_FLOATS / BODIES_IN_ROW;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, BODIES_IN_ROW * 3, rows, 0, gl.RGBA, gl.FLOAT, matrices);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { gl } = this;
    this.#upload(scene.drawings);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // A tile level is flat, and is painted in order.
    this.#switch(gl.DEPTH_TEST, !scene.isFlat);
    this.#drawFaces(scene);
    this.#drawStrokes(scene);
  }

  /**
   * Uploads whatever has been replaced since the last frame.
   * @param {Map<string, Geometry | Marks>} drawings
   */
  #upload(drawings) {
    for (const [name, old] of this.#uploaded) {
      if (drawings.get(name) === old.source) continue;
      old.faces.free();
      old.strokes?.free();
      this.#uploaded.delete(name);
    }
    for (const [name, source] of drawings) {
      if (this.#uploaded.has(name)) continue;
      if (source instanceof Geometry) {
        this.#uploaded.set(name, { source, faces: new FaceBuffers(this.gl, source) });
      } else {
        const faces = new FaceBuffers(this.gl, Geometry.of(source.polygons));
        const strokes = new StrokeBuffers(this.gl, source.strokes);
        this.#uploaded.set(name, { source, faces, strokes, showsThrough: source.showsThrough });
      }
    }
  }

  /** @param {Scene} scene */
  #visible(scene) {
    return [...this.#uploaded].filter(([name]) => !scene.hidden.has(name)).map(([, uploaded]) => uploaded);
  }

  /** @param {Scene} scene */
  #drawFaces(scene) {
    const { gl, faceProgram: program } = this;
    const [low, high] = scene.level.bounds;
    const away = this.#begin(program, scene);
    gl.uniform4fv(program.uniform("slopes"), Object.values(SLOPES).flat());
    gl.uniform4fv(program.uniform("background"), BACKGROUND);
    const haze = Math.max(distance(low, high), 3000) * 1.5 + 10 * away;
    gl.uniform4f(program.uniform("extent"), low[2], high[2], Math.min(scene.cut, 1e9), haze);
    const visible = this.#visible(scene);
    /** @type {(name: string, part: "triangles" | "lines", colour: number[], shading: number) => void} */
    const paintAll = (name, part, colour, shading) => {
      gl.uniform4fv(program.uniform("colour"), colour);
      gl.uniform1i(program.uniform("shading"), scene.isFlat ? Shading.FLAT : shading);
      for (const { faces } of visible) faces.draw(name, part);
    };
    const paints = Object.entries(PAINTS).filter(([name]) => scene.shows(name));
    for (const [name, paint] of paints) {
      const isOpaque = paint.colour[3] === 1;
      const rgb = paint.colour.slice(0, 3);
      // With their backs left out, walls and roofs do not hide a level from outside.
      this.#switch(gl.CULL_FACE, isOpaque && !scene.isFlat);
      this.#switch(gl.BLEND, !isOpaque);
      gl.depthMask(isOpaque);
      gl.polygonOffset(...offsetOf(name, paint));
      if (paint.showsThrough) {
        gl.depthFunc(gl.GREATER);
        paintAll(name, "triangles", [...rgb, paint.colour[3] * THROUGH], paint.shading);
      }
      gl.depthFunc(gl.LEQUAL);
      paintAll(name, "triangles", paint.colour, paint.shading);
    }
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    for (const [name, { colour }] of scene.hidden.has("edges") ? [] : paints) {
      paintAll(name, "lines", colour[3] === 1 ? CREASE : [...colour.slice(0, 3), 0.7], Shading.OUTLINE);
    }
  }

  /** @param {Scene} scene */
  #drawStrokes(scene) {
    const { gl, strokeProgram: program } = this;
    this.#begin(program, scene);
    gl.uniform2f(program.uniform("size"), scene.camera.width, scene.camera.height);
    gl.disable(gl.CULL_FACE);
    gl.polygonOffset(-1, -1);
    for (const { strokes, showsThrough } of this.#visible(scene)) {
      if (showsThrough && !scene.isFlat) {
        gl.depthFunc(gl.GREATER);
        gl.uniform1f(program.uniform("opacity"), THROUGH);
        strokes?.draw();
      }
      gl.depthFunc(gl.LEQUAL);
      gl.uniform1f(program.uniform("opacity"), 1);
      strokes?.draw();
    }
  }

  /**
   * Gives a program the camera. Returns how far that is from the level.
   * @param {Program} program
   * @param {Scene} scene
   */
  #begin(program, { camera, level }) {
    const { gl } = this;
    const [ahead, left, up] = camera.axes;
    const [low, high] = level.bounds;
    const away = Math.hypot(...camera.position.map((at, axis) => at - clamp(at, low[axis], high[axis])));
    gl.useProgram(program.handle);
    gl.uniform3fv(program.uniform("eye"), camera.position);
    gl.uniformMatrix3fv(program.uniform("view"), false, [...left.map((part) => -part), ...up, ...ahead]);
    gl.uniform3fv(program.uniform("lens"), [...camera.spread, Math.max(NEAREST, away / 32)]);
    return away;
  }

  /**
   * @param {number} capability
   * @param {boolean} isOn
   */
  #switch(capability, isOn) {
    if (isOn) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}

/**
 * Where faces lie in one plane, an entity shows over the world, and what is see-through over both.
 * @param {string} name
 * @param {Paint} paint
 * @returns {[number, number]}
 */
function offsetOf(name, paint) {
  if (name === "solid") return [1.5, 4];
  return paint.colour[3] === 1 ? [1, 2] : [0, -1];
}
