// A recorded match: scrubbing, stepping, following a player, and jumping to its falls and crushes.

/** @import { Input } from "./input.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Bounds, Pose, Recording, Vector } from "./types.mjs" */
import { button, element, field, list, section, showChoices, showFacts } from "./dom.mjs";
import { load, unpack } from "./link.mjs";
import { Marks } from "./marks.mjs";
import { clamp, distance, moved, rounded } from "./math.mjs";
import { colour } from "./paints.mjs";

/** The floats of a sample: its tick, and then eight values. `src/timeline.rs` says which. */
const SAMPLE_FLOATS = 9;

const OUTLINE = colour(0x0b3b45);
const FOLLOWED = colour(0xffe14d);

/** How far the camera is from the player that it follows, in units. */
const BEHIND = 200;

/** The followed player leaves a trail this many seconds long, which is broken at any longer step. */
const TRAIL_SECONDS = 3;
const LONGEST_STEP = 128;

/** What one player or body did: a sample for each tick at which it changed. */
class Track {
  /** @param {string} packed */
  constructor(packed) {
    this.floats = unpack(packed);
  }

  /**
   * The number of the last sample up to a tick, or -1.
   * @param {number} tick
   */
  find(tick) {
    let low = 0;
    let high = this.floats.length / SAMPLE_FLOATS;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.floats[middle * SAMPLE_FLOATS] <= tick) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** @param {number} sample */
  read(sample) {
    const [x, y, z, ...rest] = this.floats.subarray(sample * SAMPLE_FLOATS + 1, (sample + 1) * SAMPLE_FLOATS);
    return { origin: /** @type {Vector} */ ([x, y, z]), rest };
  }
}

class Timeline {
  #scene;
  #recording;
  #players;
  #bodies;
  #tick = 1;
  #isPlaying = false;

  /**
   * @param {Scene} scene
   * @param {Recording} recording
   */
  constructor(scene, recording) {
    this.#scene = scene;
    this.#recording = recording;
    this.#players = recording.players.map((player) => ({ ...player, track: new Track(player.track) }));
    this.#bodies = recording.bodies.map(([body, track]) => ({ body, track: new Track(track) }));
  }

  /** @param {number} tick */
  go(tick) {
    const { ticks, tickRate } = this.#recording;
    this.#tick = clamp(tick, 1, Math.max(ticks, 1));
    field("tick").value = String(this.#tick);
    element("time").textContent = `tick ${this.#tick} of ${ticks} · ${(this.#tick / tickRate).toFixed(2)} s`;
    this.#scene.moveBodies(this.#bodies.map(({ body, track }) => [body, this.#poseOf(body, track)]));
    this.#showPlayers();
  }

  /** @param {number} ticks */
  step(ticks) {
    this.setPlaying(false);
    this.go(this.#tick + ticks);
  }

  setPlaying(isPlaying = !this.#isPlaying) {
    const { ticks, tickRate } = this.#recording;
    this.#isPlaying = isPlaying;
    button("play").textContent = isPlaying ? "Pause" : "Play";
    let time = this.#tick < ticks ? this.#tick : 1;
    /** @param {number} seconds */
    const advance = (seconds) => {
      time += Math.min(seconds, 0.5) * tickRate;
      this.go(Math.floor(time));
      if (time >= ticks) this.setPlaying(false);
      return this.#isPlaying;
    };
    this.#scene.animate("timeline", isPlaying ? advance : null);
  }

  /** @param {number} player Its place among the players, or -1 for nobody. */
  follow(player) {
    const scene = this.#scene;
    list("follow").selectedIndex = player + 1;
    scene.pivot = player < 0 ? null : { point: scene.camera.position, distance: BEHIND };
    if (player >= 0 && !scene.isFlat) scene.camera.pitch = 25;
    scene.animate("flight", null);
    this.#showPlayers();
  }

  /**
   * @param {number} body
   * @param {Track} track
   * @returns {Pose}
   */
  #poseOf(body, track) {
    const sample = track.find(this.#tick);
    if (sample < 0) return this.#scene.level.poses[body];
    const { origin, rest } = track.read(sample);
    return { origin, angles: [rest[0], rest[1], rest[2]], shown: rest[3] !== 0 };
  }

  #showPlayers() {
    const scene = this.#scene;
    const followed = this.#players[list("follow").selectedIndex - 1];
    const marks = new Marks();
    showFacts("followed", []);
    for (const player of this.#players) {
      const { name, ticks, radius, track } = player;
      const isPresent = ticks[0] <= this.#tick && this.#tick <= ticks[1];
      const sample = Math.max(track.find(this.#tick), 0);
      const { origin, rest } = track.read(sample);
      const [pitch, yaw, feet, head, eye] = rest;
      if (player === followed && scene.pivot) scene.pivot.point = [origin[0], origin[1], origin[2] + eye];
      if (!isPresent) continue;
      const depth = scene.isFlat ? 0 : radius;
      /** @type {Bounds} */
      const box = [
        [-radius, -depth, feet],
        [radius, depth, head],
      ];
      marks.player(moved(box, origin), yaw, player === followed ? FOLLOWED : OUTLINE, { paint: "player", name });
      if (player !== followed) continue;
      this.#addTrail(marks, track, sample);
      showFacts("followed", [
        ["Position", rounded(origin)],
        ["View", rounded([pitch, yaw], 0)],
      ]);
    }
    scene.set("players", marks);
  }

  /**
   * @param {Marks} marks
   * @param {Track} track
   * @param {number} last
   */
  #addTrail(marks, track, last) {
    const first = Math.max(track.find(this.#tick - TRAIL_SECONDS * this.#recording.tickRate), 0);
    for (let sample = first; sample < last; sample++) {
      const [from, to] = [sample, sample + 1].map((sample) => track.read(sample).origin);
      if (distance(from, to) < LONGEST_STEP) marks.line([from, to], FOLLOWED);
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Input} input
 */
export async function setUpTimeline(scene, input) {
  section("recording").hidden = false;
  /** @type {Recording} */
  const recording = await load("recording");
  const { ticks, tickRate, players, events, notes } = recording;
  const timeline = new Timeline(scene, recording);
  const slider = field("tick");
  slider.max = String(ticks);
  slider.oninput = () => {
    timeline.setPlaying(false);
    timeline.go(slider.valueAsNumber);
  };
  button("play").onclick = () => timeline.setPlaying();
  button("tick-back").onclick = () => timeline.step(-1);
  button("tick-on").onclick = () => timeline.step(1);
  input.bind("KeyK", () => timeline.setPlaying());
  input.bind("Comma", () => timeline.step(-1), { repeats: true });
  input.bind("Period", () => timeline.step(1), { repeats: true });

  showChoices("follow", ["nobody", ...players.map(({ name }) => name)], (index) => timeline.follow(index - 1));
  // Flying away ends the following.
  scene.addEventListener("drawn", () => !scene.pivot && list("follow").selectedIndex > 0 && timeline.follow(-1));
  const lines = events.map(
    ({ tick, player, text }) => `${(tick / tickRate).toFixed(2)} s · ${players[player].name} ${text}`,
  );
  showChoices("events", lines, (index) => {
    timeline.setPlaying(false);
    timeline.go(events[index].tick);
    timeline.follow(events[index].player);
  });
  element("event-ticks").replaceChildren(...events.map(({ tick }) => new Option("", String(tick))));
  const calm = events.length === 0 ? ["Nobody falls far or is crushed."] : [];
  element("recording-note").textContent = [...notes, ...calm].join(" ");
  element("timeline").hidden = false;
  timeline.go(players[0]?.ticks[0] ?? 1);
}
