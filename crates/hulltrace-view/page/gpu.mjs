// WebGL's programs and buffers.

/** @import { Geometry } from "./geometry.mjs" */
import { CORNER_FLOATS } from "./geometry.mjs";
import { STROKE_FLOATS } from "./marks.mjs";

const FLOAT_BYTES = 4;

export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertexSource
   * @param {string} fragmentSource
   */
  constructor(gl, vertexSource, fragmentSource) {
    this.gl = gl;
    this.handle = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap((type) => gl.createShader(type) ?? []);
    shaders.forEach((shader, index) => {
      gl.shaderSource(shader, [vertexSource, fragmentSource][index]);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
    });
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(this.handle)];
      throw new Error(`WebGL refused a shader: ${logs.join(" ")}`);
    }
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.#uniforms.get(name) ?? null;
  }
}

/** A vertex array with the buffers that it owns. */
class Buffers {
  /** @type {WebGLBuffer[]} */
  #buffers = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
  }

  /**
   * @param {number} target
   * @param {Float32Array | Uint32Array} data
   */
  upload(target, data) {
    const buffer = this.gl.createBuffer();
    this.#buffers.push(buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
  }

  /**
   * Reads an attribute from the buffer that was uploaded last. Sizes are in floats.
   * @param {number} location
   * @param {number} size
   */
  attribute(location, size, stride = size, offset = 0) {
    this.gl.enableVertexAttribArray(location);
    this.gl.vertexAttribPointer(location, size, this.gl.FLOAT, false, stride * FLOAT_BYTES, offset * FLOAT_BYTES);
  }

  free() {
    this.gl.deleteVertexArray(this.array);
    for (const buffer of this.#buffers) this.gl.deleteBuffer(buffer);
  }
}

export class FaceBuffers extends Buffers {
  /** @type {Map<string, {first: number, count: number}>} */
  #runs = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Geometry} geometry
   */
  constructor(gl, { corners, normals, batches }) {
    super(gl);
    this.upload(gl.ARRAY_BUFFER, corners);
    this.attribute(0, CORNER_FLOATS);
    this.upload(gl.ARRAY_BUFFER, normals);
    this.attribute(1, 3);
    const total = [...batches.values()].reduce((sum, { triangles, lines }) => sum + triangles.length + lines.length, 0);
    const indices = new Uint32Array(total);
    let first = 0;
    for (const [paint, batch] of batches) {
      for (const [part, run] of Object.entries(batch)) {
        this.#runs.set(`${paint} ${part}`, { first, count: run.length });
        indices.set(run, first);
        first += run.length;
      }
    }
    this.upload(gl.ELEMENT_ARRAY_BUFFER, indices);
  }

  /**
   * @param {string} paint
   * @param {"triangles" | "lines"} part
   */
  draw(paint, part) {
    const { gl } = this;
    const run = this.#runs.get(`${paint} ${part}`);
    if (!run?.count) return;
    gl.bindVertexArray(this.array);
    const mode = part === "lines" ? gl.LINES : gl.TRIANGLES;
    gl.drawElements(mode, run.count, gl.UNSIGNED_INT, run.first * Uint32Array.BYTES_PER_ELEMENT);
  }
}

export class StrokeBuffers extends Buffers {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number[]} strokes
   */
  constructor(gl, strokes) {
    super(gl);
    this.count = strokes.length / STROKE_FLOATS;
    this.upload(gl.ARRAY_BUFFER, new Float32Array(strokes));
    let offset = 0;
    [3, 3, 4, 1].forEach((size, location) => {
      this.attribute(location, size, STROKE_FLOATS, offset);
      gl.vertexAttribDivisor(location, 1);
      offset += size;
    });
  }

  draw() {
    if (this.count === 0) return;
    this.gl.bindVertexArray(this.array);
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, this.count);
  }
}
