// What the program tells the page. `src/protocol.rs` has the program's side of it. This file holds only types.

/** @typedef {[number, number, number]} Vector In map units, with z up. */
/** @typedef {[Vector, Vector]} Bounds The lowest and the highest corner of a box. */
/** @typedef {[number, number, number, number]} Colour Red, green, blue and opacity, from 0 to 1. */
/** @typedef {[string, string][]} Facts Names and values to show. */

/**
 * Where a body is. A body is whatever moves as one, and body 0 is the world.
 * @typedef {{origin: Vector, angles: Vector, shown: boolean}} Pose
 */

/**
 * @typedef {object} Level
 * @property {string} file
 * @property {string | null} map
 * @property {"hull" | "sector" | "tile"} kind
 * @property {Bounds} bounds
 * @property {[number, Bounds][]} hulls The number and the box of each.
 * @property {Bounds} player A player's box, about its origin.
 * @property {{origin: Vector, yaw: number}[]} spawns
 * @property {Facts[]} bodies
 * @property {Pose[]} poses
 * @property {string[]} warnings
 * @property {{key: string, value: string, names: string[]}[]} choices The rules that a walk can choose.
 * @property {boolean} isServed
 * @property {boolean} isMatch
 * @property {boolean} hasRecording
 * @property {string | null} other The build that it is compared with.
 */

/**
 * Arrays of floats in base 64, as `src/geometry.rs` lays them out.
 * @typedef {{corners: string, faces: string, creases: string, words: string[]}} PackedGeometry
 */

/**
 * @typedef {object} Walker
 * @property {Vector} origin
 * @property {Vector} eye
 * @property {Bounds} bounds
 * @property {Vector} velocity
 * @property {string} footing
 * @property {string[]} touches
 */

/**
 * @typedef {object} Moment
 * @property {Walker} walker
 * @property {number | null} yaw The yaw that the level has given the view.
 * @property {[number, Pose][]} poses Each body that has moved.
 * @property {{name: string, bounds: Bounds, yaw: number, score: number}[]} others
 * @property {Facts} facts
 */

/**
 * @typedef {object} Seam
 * @property {number} hull
 * @property {[Vector, Vector]} ends
 * @property {[number, number]} normal
 * @property {boolean} holds
 * @property {string} reason
 * @property {number} pushYaw
 * @property {number[]} drops
 * @property {Bounds} player
 * @property {Vector[]} path The player's origin at each frame of its pixelwalk.
 * @property {"came" | "went" | null} change
 */

/** @typedef {{model: number, depth: number, text: string, piece: [Vector, Vector], polygon: Vector[]}} Step */
/** @typedef {{end: Vector, facts: Facts, steps: Step[]}} Trace */

/**
 * @typedef {object} Recording
 * @property {number} ticks
 * @property {number} tickRate
 * @property {{name: string, ticks: [number, number], radius: number, track: string}[]} players
 * @property {[number, string][]} bodies The track of each body that moves.
 * @property {{tick: number, player: number, text: string}[]} events
 * @property {string[]} notes
 */

/** @typedef {{geometry: PackedGeometry, places: {paint: string, bounds: Bounds}[], isListFull: boolean}} Differences */

export {};
