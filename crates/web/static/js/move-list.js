// The moves of a game, a column for each seat, with their marks and variations.

import { fill, html } from "./dom.js";
import { isWritten } from "./steps.js";
import { endingWords } from "./words.js";

/** By their numbers in PGN. The first six judge a move, and the rest a position. */
const GLYPHS = "! ? !! ?? !? ?! □ □ $9 = = = ∞ += =+ ± ∓ +− −+".split(" ");
const MOVE_GLYPHS = 6;
/** @type {Record<string, string>} */
export const MISTAKES = { "??": "a blunder", "?": "a mistake", "?!": "an inaccuracy" };

/** @typedef {{number: number, seat: number}} Count The last move's number, and who made it. */

/**
 * A step as a score sheet has it, with the dice that it plays.
 * @param {Step} step
 * @param {Step} before
 */
export function stepWords({ move, label }, before) {
  if (!move) return "resigns";
  const dice = move.kind === "MOVE_KIND_CUBE" ? undefined : before.rolls.at(-1)?.dice;
  return (dice ? `${dice.toSorted().reverse().join("")}: ` : "") + (label ?? move.text);
}

/** @param {Step} step The record's own mark comes before the engine's. */
function marks({ nags = [], mistake }) {
  const own = nags.filter((nag) => nag > 0 && nag <= MOVE_GLYPHS).map((nag) => GLYPHS[nag - 1]);
  const mark = own.join("") || mistake?.mark;
  const others = nags.filter((nag) => nag > MOVE_GLYPHS);
  return [
    mark && html("b", { class: mark in MISTAKES ? "mistake" : undefined }, mark),
    ...others.map((nag) => ` ${GLYPHS[nag - 1] ?? `$${nag}`}`),
  ];
}

/** @type {(count: Count, step: Step) => Count} */
const counting = ({ number, seat: last }, { seat = 0 }) => ({
  number: number + Number(seat < last),
  seat,
});

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": "Moves", tabindex: 0, "data-repeats": "" });
  firstNumber = 1;
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  /** @type {Step | undefined} */
  #marked;

  /** @param {(step: Step) => void} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Step[]} steps The main line. */
  set(steps) {
    /** @type {HTMLElement[]} */
    const items = [];
    /** @type {HTMLElement[] | undefined} */
    let row;
    let count = { number: this.firstNumber, seat: 0 };
    /** @type {(fork: Step, at: Count) => void} */
    const addBranches = ({ branches = [] }, at) => {
      for (const it of branches) items.push(html("li", { class: "aside" }, this.#inline(it, at)));
      if (branches.length) row = undefined;
    };
    this.#buttons.clear();
    steps.slice(1).forEach((step, previous) => {
      const [before, at] = [steps[previous], count];
      if (isWritten(step)) {
        count = counting(at, step);
        if (!row || count.number > at.number) {
          row = [html("span"), html("span")];
          items.push(html("li", { "data-number": count.number }, ...row));
        }
        row[count.seat].append(this.#button(step, before));
      }
      addBranches(before, at);
      if (!step.finishedGame) return;
      const { score } = step.finishedGame.board;
      const words = `${endingWords(step.finishedGame)} (${score?.points.join("–")})`;
      items.push(
        html("li", { class: "aside ended" }, html("button", this.#leadingTo(step), words)),
      );
      [row, count] = [undefined, { number: 1, seat: 0 }];
    });
    addBranches(steps[steps.length - 1], count);
    fill(this.element, ...items);
  }

  /** @param {Step} step The arrow keys do what Tab would. */
  #leadingTo(step) {
    return { type: "button", tabindex: -1, click: () => this.choose(step) };
  }

  /**
   * @param {Step} step
   * @param {Step} before
   * @param {string} [number]
   */
  #button(step, before, number) {
    const attributes = { ...this.#leadingTo(step), class: "move" };
    const button = html("button", attributes, number, stepWords(step, before), ...marks(step));
    this.#buttons.set(step, button);
    return button;
  }

  /**
   * @param {Variation} variation
   * @param {Count} count At its fork.
   * @returns {HTMLElement}
   */
  #inline({ fork, steps }, count) {
    const element = html("span", { class: "variation" });
    let needsNumber = true;
    steps.forEach((step, index) => {
      const [before, at] = [steps[index - 1] ?? fork, count];
      count = counting(at, step);
      const number = `${count.number}${count.seat ? "…" : "."} `;
      const isNumbered = needsNumber || count.number > at.number;
      element.append(this.#button(step, before, isNumbered ? number : undefined));
      const branches = (index && before.branches) || [];
      element.append(...branches.map((it) => this.#inline(it, at)));
      needsNumber = branches.length > 0;
    });
    return element;
  }

  /**
   * @param {Step} step
   * @param {Step} [before] Is marked in place of a step that is not written.
   */
  mark(step, before) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(step) ?? (before && this.#buttons.get(before));
    button?.setAttribute("aria-current", "step");
    // A mark that the engine adds must not move the list under a reader.
    if (step === this.#marked || !this.element.isConnected) return;
    this.#marked = step;
    // Unlike scrollIntoView, this leaves the page where it is.
    this.element.scrollTop = (button?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }
}
