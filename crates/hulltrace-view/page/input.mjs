// The keyboard and the mouse. Keys are known by their place, so they work in any layout.

import { canvas, clearMessage } from "./dom.mjs";

/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;

/** The keys with which a list, a slider or a button is worked. */
const CONTROL_KEYS = /^(Arrow|Space|Enter|Page|Home|End|Tab)/;

/** @typedef {{x: number, y: number}} Pixel */

/**
 * What one press of a button does while it is dragged.
 * @typedef {{move: (at: Pixel, by: Pixel) => void, end?: (at: Pixel) => void}} Drag
 */

export class Input {
  /**
   * The codes of the keys that are down. The first mouse button is `Mouse`, while the pointer is locked.
   * @type {Set<string>}
   */
  held = new Set();
  /**
   * Those that have gone down since this was last cleared, however briefly.
   * @type {Set<string>}
   */
  tapped = new Set();
  /**
   * The first of these to return a drag takes the press.
   * @type {((event: PointerEvent, at: Pixel) => Drag | null)[]}
   */
  onDrag = [];
  /** @type {((at: Pixel) => void)[]} */
  onClick = [];
  /** @type {((code: string, repeats: boolean) => void)[]} */
  onKey = [];
  /**
   * Called when the mouse moves while the pointer is locked.
   * @type {((by: Pixel) => void)[]}
   */
  onLook = [];

  /** @type {{from: Pixel, last: Pixel, drag: Drag | null, hasMoved: boolean} | null} */
  #press = null;

  constructor() {
    const view = canvas();
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
    view.addEventListener("contextmenu", (event) => event.preventDefault());
    view.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    view.addEventListener("pointermove", (event) => this.#pointerMove(event));
    view.addEventListener("pointerup", (event) => this.#pointerUp(event));
    view.addEventListener("pointercancel", () => {
      this.#press = null;
    });
  }

  /**
   * Whether any of some keys is down, or has been tapped.
   * @param {string[]} codes
   */
  has(...codes) {
    return codes.some((code) => this.held.has(code) || this.tapped.has(code));
  }

  /**
   * 1, 0 or -1, by which of two sets of keys is down.
   * @param {string[]} more
   * @param {string[]} less
   */
  axis(more, less) {
    return Number(this.has(...more)) - Number(this.has(...less));
  }

  /**
   * Calls `action` when a key goes down.
   * @param {string} code
   * @param {() => void} action
   */
  bind(code, action, { repeats = false } = {}) {
    this.onKey.push((pressed, isRepeat) => pressed === code && (repeats || !isRepeat) && action());
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { target, code } = event;
    const isTyping = target instanceof HTMLInputElement && target.type === "text";
    const isInView = target === document.body || target === canvas();
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || (!isInView && CONTROL_KEYS.test(code))) return;
    // A list would jump to the line that starts with this letter.
    if (target instanceof HTMLSelectElement && event.key.length === 1) event.preventDefault();
    this.held.add(code);
    this.tapped.add(code);
    for (const listener of this.onKey) listener(code, event.repeat);
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    clearMessage();
    if (document.pointerLockElement) {
      this.held.add("Mouse");
      this.tapped.add("Mouse");
      return;
    }
    const at = pixelOf(event);
    /** @type {Drag | null} */
    let drag = null;
    for (const start of this.onDrag) drag ??= start(event, at);
    this.#press = { from: at, last: at, drag, hasMoved: false };
    canvas().setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    if (document.pointerLockElement) {
      for (const listener of this.onLook) listener({ x: event.movementX, y: event.movementY });
    }
    const press = this.#press;
    if (!press) return;
    const at = pixelOf(event);
    press.hasMoved ||= Math.hypot(at.x - press.from.x, at.y - press.from.y) >= CLICK_SLACK;
    if (!press.hasMoved) return;
    press.drag?.move(at, { x: at.x - press.last.x, y: at.y - press.last.y });
    press.last = at;
  }

  /** @param {PointerEvent} event */
  #pointerUp(event) {
    const press = this.#press;
    this.#press = null;
    this.held.delete("Mouse");
    if (press?.hasMoved) {
      press.drag?.end?.(pixelOf(event));
    } else if (press && event.button === 0) {
      for (const listener of this.onClick) listener(press.from);
    }
  }
}

/** @param {MouseEvent} event */
export function pixelOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}
