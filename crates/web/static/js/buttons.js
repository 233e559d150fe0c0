// Buttons that come and go.

import { html, icon } from "./dom.js";

/** @import { Icon } from "./dom.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [name] For screen readers, where the label says too little.
 * @property {Icon} [icon]
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [decisive] Whether it ends a game, turns the cube or answers an offer.
 * @property {boolean} [repeats] Whether each tap of a quick series counts.
 */

/** In milliseconds, how long a finger may still be on its way to what was there before. */
const SETTLING = 700;

/** @type {WeakMap<HTMLElement, number>} */
const settling = new WeakMap();

/**
 * Makes a button that has just appeared or moved ignore taps for a moment, and double taps for good.
 * @param {HTMLElement} button
 */
export function decisive(button) {
  button.toggleAttribute("data-decisive", true);
  button.setAttribute("aria-disabled", "true");
  clearTimeout(settling.get(button));
  const timer = setTimeout(() => button.removeAttribute("aria-disabled"), SETTLING);
  settling.set(button, timer);
  return button;
}

/** A button that stays keeps its element, and so the keyboard's focus. */
export class ButtonRow {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #labels = "";

  /**
   * @param {string} className
   * @param {() => void} refocus Called when the button in focus goes.
   */
  constructor(className, refocus) {
    this.element = html("div", { class: className });
    this.refocus = refocus;
  }

  /**
   * @param {(Action | false | undefined)[]} offered
   * @param {boolean} hasMoved Whether the row itself lies elsewhere than before.
   */
  set(offered, hasMoved = false) {
    const actions = offered.flatMap((action) => action || []);
    const labels = String(actions.map((action) => action.label));
    const isRearranged = hasMoved || labels !== this.#labels;
    this.#labels = labels;
    for (const [label, button] of this.#buttons) {
      if (actions.some((action) => action.label === label)) continue;
      if (button === document.activeElement) this.refocus();
      button.remove();
      this.#buttons.delete(label);
    }
    actions.forEach((action, index) => {
      const { label, name, repeats } = action;
      const attributes = { type: "button", "aria-label": name, "data-repeats": repeats };
      const button =
        this.#buttons.get(label) ??
        html("button", attributes, action.icon && icon(action.icon), label);
      button.onclick = action.run;
      button.disabled = action.disabled ?? false;
      button.classList.toggle("primary", action.primary ?? false);
      if (action.decisive && isRearranged) decisive(button);
      this.#buttons.set(label, button);
      const occupant = this.element.children[index] ?? null;
      if (occupant !== button) this.element.insertBefore(button, occupant);
    });
  }
}
