// The page's elements. Text from a map or a player only ever goes in as text nodes.

/** @import { Facts } from "./types.mjs" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page is damaged: it has no ${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const field = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const list = (id) => find(id, HTMLSelectElement);
/** @param {string} id */
export const section = (id) => find(`${id}-section`, HTMLDetailsElement);
export const canvas = () => find("canvas", HTMLCanvasElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {Facts} facts
 */
export function showFacts(id, facts) {
  element(id).replaceChildren(...facts.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}

/**
 * Fills a list, and calls back with the number of whichever line is chosen, even if it is chosen again.
 * @param {string} id
 * @param {string[]} lines
 * @param {(index: number) => void} choose
 */
export function showChoices(id, lines, choose) {
  const choices = list(id);
  choices.replaceChildren();
  for (const line of lines) choices.append(new Option(line));
  choices.onchange = () => choose(choices.selectedIndex);
  choices.ondblclick = () => choices.selectedIndex >= 0 && choose(choices.selectedIndex);
}

/** @param {Facts} keys Each key, and what it does. */
export function showKeys(keys) {
  element("keys").replaceChildren(...keys.map(([key, action]) => make("span", make("kbd", key), action)));
}

/** Whether the message tells of a fault that nothing on the page can mend. */
let isLasting = false;

/**
 * Shows what went wrong. Unless it is lasting, a click or the next message takes it away.
 * @param {unknown} cause
 */
export function showFault(cause, lasting = false) {
  if (isLasting) return;
  isLasting = lasting;
  const message = element("message");
  message.textContent = cause instanceof Error ? cause.message : String(cause);
  message.className = "fault";
  message.hidden = false;
}

export function clearMessage() {
  element("message").hidden = !isLasting;
}
