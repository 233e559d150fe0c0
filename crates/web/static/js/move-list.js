// The moves of a game, a column for each seat.

import { fill, html } from "./dom.js";

/**
 * A step as a score sheet has it, with the dice that it plays.
 * @param {Step[]} steps
 * @param {number} index
 */
export function stepWords(steps, index) {
  const { move, label } = steps[index];
  if (!move) return "resigns";
  const dice = move.kind === "MOVE_KIND_CUBE" ? undefined : steps[index - 1].rolls.at(-1)?.dice;
  return (dice ? `${dice.toSorted().reverse().join("")}: ` : "") + (label ?? move.text);
}

/** @param {Step} step A choice not to double is not written down. */
export function isWritten({ move }) {
  return move?.text !== "roll";
}

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": "Moves" });
  /** @type {Map<number, HTMLElement>} By step. */
  #buttons = new Map();

  /** @param {(index: number) => void} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Step[]} steps */
  set(steps) {
    /** @type {HTMLElement[][]} */
    const rows = [];
    let lastSeat = 1;
    this.#buttons.clear();
    steps.forEach((step, index) => {
      if (index === 0 || !isWritten(step)) return;
      const seat = step.seat ?? 0;
      if (!rows.length || seat < lastSeat) rows.push([html("span"), html("span")]);
      const attributes = { type: "button", tabindex: -1, click: () => this.choose(index) };
      const button = html("button", attributes, stepWords(steps, index));
      rows[rows.length - 1][seat].append(button);
      this.#buttons.set(index, button);
      lastSeat = step.finishedGame ? 2 : seat;
    });
    fill(this.element, ...rows.map((cells) => html("li", {}, ...cells)));
    // The arrow keys do the rest.
    this.element.tabIndex = 0;
  }

  /** @param {number} index */
  mark(index) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(index) ?? this.#buttons.get(index - 1);
    button?.setAttribute("aria-current", "step");
    // Unlike scrollIntoView, this leaves the page where it is.
    this.element.scrollTop = (button?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }
}
