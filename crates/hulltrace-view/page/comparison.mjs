// Where the hull that is shown differs from that of another build.

/** @import { Scene } from "./scene.mjs" */
/** @import { Differences } from "./types.mjs" */
import { element, section, showChoices } from "./dom.mjs";
import { Geometry } from "./geometry.mjs";
import { load } from "./link.mjs";
import { add, between, cornersOf, rounded, subtract } from "./math.mjs";

/** @param {Scene} scene */
export function setUpComparison(scene) {
  const note = element("comparison-note");
  const compare = async () => {
    const { hull } = scene;
    note.textContent = "Comparing…";
    scene.set("differences", null);
    showChoices("places", [], () => {});
    /** @type {Differences} */
    const { geometry, places, isListFull } = await load(`differences-${hull}`);
    if (scene.hull !== hull) return;
    scene.set("differences", Geometry.unpack(geometry));
    const count = places.length === 1 ? "1 place" : `${places.length} places${isListFull ? " or more" : ""}`;
    const verdict = places.length === 0 ? "is the same as in" : `differs in ${count} from`;
    note.textContent = `Hull ${hull} ${verdict} ${scene.level.other}.`;
    const lines = places.map(({ paint, bounds }) => {
      const owner = paint === "only_here" ? "only here" : "only in the other";
      return `${owner} · ${rounded(between(...bounds, 0.5), 0)}`;
    });
    showChoices("places", lines, (index) => {
      const [low, high] = places[index].bounds;
      if (!scene.isWalking) scene.flyTo(cornersOf([subtract(low, [64, 64, 64]), add(high, [64, 64, 64])]));
    });
  };
  section("comparison").hidden = false;
  scene.addEventListener("hull", () => compare().catch((cause) => note.replaceChildren(cause.message)));
}
