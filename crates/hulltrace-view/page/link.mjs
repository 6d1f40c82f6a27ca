// Where the page's data comes from: the program that serves it, or else the page's own file.

import { showFault } from "./dom.mjs";

const LOST = "The connection to hulltrace is lost. You can still fly; to walk, run it again and open its new address.";

const isStandalone = document.getElementById("data-level") !== null;

/**
 * @param {string} text
 * @param {string} name
 */
function parse(text, name) {
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    throw new Error(`The page's data is damaged: "${name}" cannot be read.`);
  }
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function load(name) {
  if (isStandalone) return parse(document.getElementById(`data-${name}`)?.textContent ?? "", name);
  const text = await fetch(`data/${name}`).then(
    (response) => response.text(),
    () => Promise.reject(new Error(LOST)),
  );
  return parse(text, name);
}

/**
 * The floats in some base 64.
 * @param {string} text
 */
export function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Float32Array(bytes.buffer);
}

/** The WebSocket to the program, which answers each request in turn. */
export class Link {
  #socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  /** @type {Promise<unknown>} */
  #settled;
  /** @type {{resolve: (text: string) => void, reject: (cause: Error) => void}[]} */
  #waiting = [];

  constructor() {
    this.#settled = new Promise((resolve) => {
      this.#socket.addEventListener("open", resolve);
      this.#socket.addEventListener("close", resolve);
    });
    this.#socket.addEventListener("message", (event) => this.#waiting.shift()?.resolve(event.data));
    this.#socket.addEventListener("close", () => {
      showFault(LOST, true);
      for (const { reject } of this.#waiting.splice(0)) reject(new Error(LOST));
    });
  }

  /**
   * @param {string} ask
   * @param {object} details
   * @returns {Promise<any>}
   */
  async ask(ask, details = {}) {
    await this.#settled;
    if (this.#socket.readyState !== WebSocket.OPEN) throw new Error(LOST);
    this.#socket.send(JSON.stringify({ ask, ...details }));
    const answer = parse(await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })), ask);
    if (!answer.isMapOver) return answer;
    // The next load of the page shows the match's new map, and this request is never answered.
    location.reload();
    return new Promise(() => {});
  }
}
