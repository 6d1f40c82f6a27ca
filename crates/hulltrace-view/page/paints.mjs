// How each kind of face is drawn.

/** @import { Colour } from "./types.mjs" */

/** The shader's ways to colour a face. */
export const Shading = { BY_SLOPE: 0, LIT: 1, FLAT: 2, OUTLINE: 3 };

/**
 * @typedef {object} Paint
 * @property {Colour} colour
 * @property {number} shading
 * @property {string} [layer] The layer that hides it.
 * @property {string} [legend] Its name in the legend.
 * @property {boolean} [showsThrough] Whether it is also seen, faintly, through what lies before it.
 */

/** @type {(hex: number, opacity?: number) => Colour} */
export const colour = (hex, opacity = 1) => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255, opacity];

/** @type {(colour: Colour) => string} */
export const css = ([red, green, blue]) => `rgb(${red * 100}% ${green * 100}% ${blue * 100}%)`;

export const BACKGROUND = colour(0x0e1117);

/** The colours of the level's own solid, in the shader's order. */
export const SLOPES = {
  floor: colour(0xdfe3dc),
  slope: colour(0x8fcf7a),
  "too steep": colour(0xe0707c),
  wall: colour(0x7389ad),
  ceiling: colour(0x4b4868),
};

const { BY_SLOPE, LIT, FLAT } = Shading;

/**
 * In the order of drawing: what is opaque comes first.
 * @type {Record<string, Paint>}
 */
export const PAINTS = {
  solid: { colour: colour(0x39445a), shading: BY_SLOPE },
  entity: { colour: colour(0xf2b24e), shading: LIT, layer: "entities", legend: "entity" },
  pushes_up: { colour: colour(0x69db7c), shading: FLAT, legend: "floor" },
  pushes_east: { colour: colour(0x4dabf7), shading: FLAT, legend: "pushes east" },
  pushes_down: { colour: colour(0xb197fc), shading: FLAT, legend: "ceiling" },
  pushes_west: { colour: colour(0xffa94d), shading: FLAT, legend: "pushes west" },
  deadly: { colour: colour(0xff6b9d), shading: FLAT, legend: "deadly" },
  player: { colour: colour(0x3ddbd9), shading: LIT },
  ladder: { colour: colour(0xc0eb45, 0.55), shading: LIT, legend: "ladder" },
  liquid: { colour: colour(0x2f8fff, 0.4), shading: LIT, layer: "liquids", legend: "liquid" },
  barrier: { colour: colour(0xff5c5c, 0.25), shading: FLAT, legend: "blocking line" },
  trigger: { colour: colour(0xc86bfa, 0.22), shading: FLAT, layer: "triggers", legend: "trigger" },
  only_here: { colour: colour(0x22dd66, 0.8), shading: LIT, layer: "differences", showsThrough: true },
  only_there: { colour: colour(0xff2bd6, 0.6), shading: LIT, layer: "differences", showsThrough: true },
  ghost: { colour: colour(0x3ddbd9, 0.45), shading: LIT },
  highlight: { colour: colour(0xffe14d, 0.4), shading: FLAT, showsThrough: true },
};
