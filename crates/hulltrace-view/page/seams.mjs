// The list of seams, and the pixelwalk on the one that is chosen.

/** @import { Scene } from "./scene.mjs" */
/** @import { Bounds, Facts, Seam } from "./types.mjs" */
import { element, section, showChoices, showFacts, showFault } from "./dom.mjs";
import { load } from "./link.mjs";
import { Marks } from "./marks.mjs";
import { between, cornersOf, moved, rounded } from "./math.mjs";
import { colour } from "./paints.mjs";

const CROUCHED_HULL = 3;

const STANDING = colour(0xff3d5a);
const CROUCHED = colour(0x2f9bff);
const GONE = colour(0x8c96a5);
const PLAYER = colour(0xffffff);

/**
 * What the camera shows around a player on a seam.
 * @type {Bounds}
 */
const AROUND = [
  [-72, -72, -56],
  [72, 72, 72],
];

/** The frames of a pixelwalk that are played in a second. Each is 10 ms long, so this is slow motion. */
const FRAME_RATE = 25;

/** How long the player waits before it falls, in seconds, while the camera arrives. */
const WAIT = 0.6;

/** @param {Seam} seam */
const stanceOf = (seam) => (seam.hull === CROUCHED_HULL ? "crouched" : "standing");

/** @param {Seam} seam */
function colourOf(seam) {
  if (!seam.holds || seam.change === "went") return GONE;
  return seam.hull === CROUCHED_HULL ? CROUCHED : STANDING;
}

/** @param {Scene} scene */
export async function setUpSeams(scene) {
  section("seams").hidden = false;
  /** @type {Seam[]} */
  const all = await load("seams");
  // Each keeps the number that `hulltrace seams --all` gives it. What has changed is listed first.
  const seams = all.map((seam, index) => ({ ...seam, name: seam.change === "went" ? "gone" : String(index + 1) }));
  seams.sort((a, b) => Number(b.change !== null) - Number(a.change !== null));
  const marks = new Marks();
  for (const seam of seams.filter((seam) => seam.holds)) {
    marks.line(seam.ends, colourOf(seam), 4).label(between(...seam.ends, 0.5), seam.name);
  }
  scene.set("seams", marks);

  const own = seams.filter((seam) => seam.change !== "went");
  const [came, went] = ["came", "went"].map((change) => seams.filter((seam) => seam.change === change).length);
  const holding = `${own.filter((seam) => seam.holds).length} of ${own.length} flush sides hold a player.`;
  const changes = scene.level.other ? ` Since the other build, ${came} came and ${went} went.` : "";
  element("seams-note").textContent = holding + changes;
  const lines = seams.map((seam) => {
    const verdict = seam.change ?? (seam.holds ? "holds" : "does not hold");
    return `${seam.name} · ${verdict} · ${stanceOf(seam)} · ${rounded(between(...seam.ends, 0.5), 0)}`;
  });
  showChoices("seams", lines, (index) => watch(scene, seams[index]));
}

/**
 * Flies to a seam, and plays the fall that it catches.
 * @param {Scene} scene
 * @param {Seam} seam
 */
function watch(scene, seam) {
  const { path, player, pushYaw } = seam;
  /** @type {Facts} */
  const facts = [[seam.change === "went" ? "It held, as" : "Why", seam.reason]];
  if (seam.holds) {
    facts.push(["Push", `${stanceOf(seam)}, facing yaw ${rounded([pushYaw])}`]);
    facts.push(["Drops", seam.drops.join(", ") || "none from rest"]);
  }
  showFacts("seam", facts);
  const middle = path.at(-1) ?? between(...seam.ends, 0.5);
  // In a grown hull, half of the player's box would be inside the wall.
  if (scene.hull !== 0 && path.length > 0) scene.showHull(0).catch(showFault);
  if (!scene.isWalking) scene.flyTo(cornersOf(moved(AROUND, middle)), 18, pushYaw + 38);

  const chosen = () => new Marks().line(seam.ends, colourOf(seam), 7);
  scene.set("pixelwalk", chosen());
  let time = -WAIT;
  scene.animate("pixelwalk", (seconds) => {
    if (path.length === 0) return false;
    time += seconds;
    const frame = Math.min(Math.floor(Math.max(time, 0) * FRAME_RATE), path.length - 1);
    const origin = path[frame];
    const isHeld = frame > 0 && Math.abs(origin[2] - middle[2]) < 1 / 16;
    const name = `frame ${frame}, z ${rounded([origin[2]], 3)}${isHeld ? ": held in the air" : ""}`;
    const marks = chosen()
      .line(path.slice(0, frame + 1), PLAYER)
      .dot(origin, PLAYER);
    scene.set("pixelwalk", marks.player(moved(player, origin), pushYaw, PLAYER, { paint: "ghost", name }));
    return frame < path.length - 1;
  });
}
