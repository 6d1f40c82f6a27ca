// Walking alone, or playing in a match. The program moves the player: the page sends it the keys and shows the answer.

/** @import { Input } from "./input.mjs" */
/** @import { Link } from "./link.mjs" */
/** @import { Scene } from "./scene.mjs" */
/** @import { Facts, Moment } from "./types.mjs" */
import { button, canvas, clearMessage, element, make, section, showFacts, showFault, showKeys } from "./dom.mjs";
import { flyingKeys } from "./fly.mjs";
import { Marks } from "./marks.mjs";
import { distance, rounded } from "./math.mjs";
import { colour } from "./paints.mjs";

const OWN = colour(0xffffff);
const OTHER = colour(0x0b3b45);

/** How far behind the player the camera is in the third person, and how far from a tile level, in units. */
const BEHIND = 140;
const BESIDE = 220;

/** A player who joins a match this near a spawn point faces the way that it does, in units. */
const SPAWN_REACH = 64;

/** How fast the arrow keys turn, in degrees a second. */
const TURN_SPEED = 160;

export class Walk {
  #scene;
  #input;
  #link;
  /** @type {Map<string, HTMLSelectElement>} */
  #choices = new Map();
  /** Counts the starts and the stops, so that the answer to an earlier walk is dropped. */
  #number = 0;
  #spawn = 0;
  /** The flags with which `hulltrace move` plays the last walk. */
  #flags = "";

  /**
   * @param {Scene} scene
   * @param {Input} input
   * @param {Link} link
   */
  constructor(scene, input, link) {
    this.#scene = scene;
    this.#input = input;
    this.#link = link;
    const { level, camera } = scene;
    const toggle = () => {
      if (scene.isWalking) this.#stop();
      else this.start(distance(camera.position, scene.overview) > 1);
    };
    section("walk").hidden = false;
    button("walk").onclick = toggle;
    button("save").onclick = () => this.#save().catch(showFault);
    button("save").hidden = level.isMatch;
    input.bind("KeyF", toggle);
    input.bind("KeyV", () => {
      if (scene.isWalking && scene.pivot && !scene.isFlat) scene.pivot.distance = scene.pivot.distance ? 0 : BEHIND;
    });
    input.bind("KeyR", () => {
      if (!scene.isWalking || level.isMatch) return;
      this.#spawn++;
      this.start(false);
    });
    input.onClick.push(() => {
      // A browser may refuse, and dragging still looks around.
      if (scene.isWalking && !scene.isFlat)
        canvas()
          .requestPointerLock()
          ?.catch(() => {});
    });
    for (const { key, value, names } of level.isMatch ? [] : level.choices) {
      const choice = make("select", ...names.map((name) => new Option(name)));
      Object.assign(choice, { value, title: `--${key}`, ariaLabel: key });
      choice.onchange = () => scene.isWalking && this.start(true);
      this.#choices.set(key, choice);
      element("choices").append(choice);
    }
    this.#showMode();
  }

  /** @param {boolean} isHere Whether to start at the camera if there is room, and not at a spawn point. */
  start(isHere) {
    const number = ++this.#number;
    this.#run(number, isHere).catch((cause) => {
      if (number !== this.#number) return;
      this.#stop();
      showFault(cause);
    });
  }

  /**
   * @param {number} number
   * @param {boolean} isHere
   */
  async #run(number, isHere) {
    const scene = this.#scene;
    const choices = [...this.#choices].map(([key, choice]) => [key, choice.value]);
    const near = isHere ? (scene.pivot?.point ?? scene.camera.position) : null;
    /** @type {Moment} */
    let moment = await this.#link.ask("walk", { near, spawn: this.#spawn, choices });
    // From inside a grown hull, the walls would be right at the eye.
    if (!scene.isWalking && scene.hull !== 0) await scene.showHull(0);
    if (number !== this.#number) return;
    this.#flags = choices.map(([key, value]) => ` --${key} ${value}`).join("");
    this.#begin(moment);
    let then = performance.now();
    while (number === this.#number) {
      this.#show(moment);
      await new Promise((resolve) => scene.addEventListener("drawn", resolve, { once: true }));
      if (number !== this.#number) return;
      const msec = performance.now() - then;
      then += msec;
      moment = await this.#link.ask("advance", { msec, controls: this.#controls(msec) });
    }
  }

  /** @param {Moment} moment */
  #begin(moment) {
    const scene = this.#scene;
    if (moment.yaw !== null || scene.level.isMatch) scene.camera.pitch = 0;
    const spawn = scene.level.spawns.find(({ origin }) => distance(origin, moment.walker.origin) < SPAWN_REACH);
    if (scene.level.isMatch && spawn && !scene.isFlat) scene.camera.yaw = spawn.yaw;
    scene.pivot = { point: moment.walker.eye, distance: scene.isFlat ? BESIDE : 0 };
    scene.isWalking = true;
    scene.animate("flight", null);
    this.#input.tapped.clear();
    button("save").disabled = false;
    clearMessage();
    canvas().focus();
    this.#showMode();
  }

  #stop() {
    const scene = this.#scene;
    this.#number++;
    scene.isWalking = false;
    scene.pivot = null;
    scene.set("walker", null);
    scene.resetBodies();
    document.exitPointerLock();
    this.#showMode();
  }

  /** @param {number} msec The time since the last controls. */
  #controls(msec) {
    const input = this.#input;
    const { camera, isFlat } = this.#scene;
    const forward = input.axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]);
    const side = input.axis(["KeyD"], ["KeyA"]);
    const arrows = input.axis(["ArrowRight"], ["ArrowLeft"]);
    const pace = input.has("ShiftLeft", "ShiftRight") ? 0.5 : 1;
    if (!isFlat) camera.turn(0, (-arrows * TURN_SPEED * Math.min(msec, 250)) / 1000);
    const controls = {
      moves: isFlat ? [0, side || arrows, forward] : [forward * pace, side * pace, 0],
      pitch: camera.pitch,
      yaw: camera.yaw,
      jump: input.has("Space"),
      duck: input.has("KeyC"),
      using: input.has("KeyE"),
      fire: input.has("Mouse", "KeyX"),
    };
    input.tapped.clear();
    return controls;
  }

  /** @param {Moment} moment */
  #show({ walker, yaw, poses, others, facts }) {
    const scene = this.#scene;
    if (yaw !== null && !scene.isFlat) scene.camera.yaw = yaw;
    scene.pivot = { point: walker.eye, distance: scene.pivot?.distance ?? 0 };
    scene.moveBodies(poses);
    const marks = new Marks(false);
    if (scene.pivot.distance > 0) marks.box(walker.bounds, OWN, "ghost");
    for (const { bounds, yaw, name } of others) marks.player(bounds, yaw, OTHER, { paint: "player", name });
    scene.set("walker", marks);
    element("crosshair").hidden = scene.pivot.distance > 0;

    const [x, y, z] = walker.origin;
    const [east, north, up] = walker.velocity;
    /** @type {Facts} */
    const touching = scene.level.isMatch ? [] : [["Touching", walker.touches.join("\n") || "nothing"]];
    showFacts("status", [
      ["Position", rounded(scene.isFlat ? [x, -z] : [x, y, z])],
      ["Speed", `${rounded([Math.hypot(east, north)], 1)}, and ${rounded([up], 1)} up`],
      ["Footing", walker.footing],
      ...facts,
      ...touching,
    ]);
    const ranking = others.toSorted((a, b) => b.score - a.score).slice(0, 12);
    showFacts(
      "scores",
      ranking.map(({ name, score }) => [String(score), name]),
    );
  }

  #showMode() {
    const scene = this.#scene;
    const { isWalking, isFlat, level } = scene;
    button("walk").textContent = isWalking ? "Fly" : level.isMatch ? "Play" : "Walk";
    element("crosshair").hidden = true;
    /** @type {[string, string, boolean][]} */
    const keys = [
      ["WASD", isFlat ? "run, climb" : "move", true],
      ["Space", "jump", true],
      ["C", "duck", level.kind === "hull"],
      ["Shift", "slower", !isFlat],
      ["E", "use", !isFlat],
      ["Click", level.isMatch ? "take the mouse, then fire" : "take the mouse", !isFlat],
      ["X", "fire", level.isMatch],
      ["Esc", "free the mouse", !isFlat],
      ["V", "from behind", !isFlat],
      ["R", "next spawn point", !level.isMatch],
      ["F", "fly", true],
    ];
    showKeys(isWalking ? keys.filter((key) => key[2]).map(([key, action]) => [key, action]) : flyingKeys(scene));
  }

  async #save() {
    /** @type {{table: string}} */
    const { table } = await this.#link.ask("table");
    const address = URL.createObjectURL(new Blob([table], { type: "text/csv" }));
    Object.assign(make("a"), { href: address, download: "walk.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    const command = `hulltrace move LEVEL --inputs walk.csv${this.#flags}`;
    element("save-note").textContent = `Play it again with "${command}", and any other rules that view was given.`;
  }
}
