// Draws a scene, and moves its pieces.

import { fill, svg } from "../dom.js";
import { pits } from "./pits.js";
import { points } from "./points.js";
import { arrow, centre, placed, transform } from "./shapes.js";
import { squares } from "./squares.js";
import { cellOf, sownAtOnce } from "./stages.js";

/** @import { Flight, Stage } from "./stages.js" */

const GEOMETRIES = { LAYOUT_SQUARES: squares, LAYOUT_PITS: pits, LAYOUT_POINTS: points };
const HOP_MILLISECONDS = { LAYOUT_SQUARES: 210, LAYOUT_PITS: 450, LAYOUT_POINTS: 330 };
const SEED_MILLISECONDS = 190;
const LONGEST_SOWING = 2400;
/** In milliseconds, the length of every stage where time is short. */
const BRISK = 180;

export class Picture {
  #backdrop = svg("g");
  #under = svg("g");
  #pieces = svg("g");
  #over = svg("g");
  /** @type {Map<string, SVGElement[]>} */
  #piecesByCell = new Map();
  /** Whether the stages that are being played should end at once. */
  #isHurried = false;
  /** Settles when no piece is in the air. */
  still = Promise.resolve();
  isBrisk = false;
  /** When a piece last came down by itself, by `performance.now`. */
  landedAt = -Infinity;

  /** @param {Scene} scene */
  constructor(scene) {
    const layers = [this.#backdrop, this.#under, this.#pieces, this.#over];
    this.element = svg("svg", { class: "picture", "aria-hidden": "true" }, ...layers);
    this.scene = scene;
    this.geometry = this.#layOut();
    this.#drawPieces();
    this.#drawMarks();
  }

  /** @param {Scene} scene Of the same variant and options as the first. */
  draw(scene) {
    const before = this.scene;
    this.scene = scene;
    if (scene.near !== before.near) this.geometry = this.#layOut();
    // A piece that is being dragged must outlive a change of marks.
    if (scene.near !== before.near || scene.board !== before.board) this.#drawPieces();
    this.#drawMarks();
  }

  #layOut() {
    const { board, near } = this.scene;
    const geometry = GEOMETRIES[board.layout](board, near);
    this.element.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
    this.element.dataset.layout = board.layout;
    fill(this.#backdrop, ...geometry.backdrop());
    return geometry;
  }

  /**
   * @param {Cell} cell
   * @param {number} index
   * @param {string} [className]
   */
  #piece(cell, index, className) {
    return placed(this.geometry.shape(cell, index), this.#spot(cell, index), className);
  }

  /**
   * @param {Cell} cell
   * @param {number} index
   */
  #spot(cell, index) {
    return this.geometry.spot(cell, index, cell.stack?.count ?? 1);
  }

  #drawPieces() {
    for (const cell of this.scene.board.cells) {
      const length = cell.stack?.count ?? 0;
      this.#piecesByCell.set(
        cell.name,
        Array.from({ length }, (_, index) => this.#piece(cell, index)),
      );
    }
    fill(this.#pieces, ...[...this.#piecesByCell.values()].flat());
  }

  #drawMarks() {
    const { board, lastMove, ghosts = [], sources, showsSources, selected, targets } = this.scene;
    /** @type {(mark: Mark, names?: (string | undefined)[]) => SVGElement[]} */
    const marked = (mark, names = []) =>
      board.cells
        .filter((cell) => names.includes(cell.name))
        .flatMap((cell) => this.geometry.mark(cell, mark) ?? []);
    const left = lastMove?.path.map((hop) => hop.fromCell) ?? [];
    const reached = lastMove?.path.map((hop) => hop.toCell).filter((to) => !left.includes(to));
    const marks = [
      ...marked("left", left),
      ...marked("reached", reached),
      ...marked("check", [board.checkCell]),
      ...marked("source", showsSources && !selected ? sources : []),
      ...marked("selected", [selected]),
      ...marked("target", targets),
      ...ghosts.map((cell) => this.#piece(cell, 0, "ghost")),
    ];
    const over = marks.filter((mark) => mark.classList.contains("over"));
    fill(this.#under, ...marks);
    fill(this.#over, ...over, ...this.geometry.extras(this.scene), ...this.#advice());
  }

  #advice() {
    const { board, advice } = this.scene;
    /** @param {string} name */
    const middle = (name) => centre(this.geometry.box(cellOf(board, name)));
    return (advice ?? []).map(({ fromCell, toCell, sown }) => {
      const from = middle(fromCell);
      if (!sown.length && fromCell !== toCell) return arrow(from, middle(toCell));
      // Only the cell matters, so the arrow points at it from the middle of the board.
      return arrow(
        { x: from.x, y: from.y + (from.y > this.geometry.height / 2 ? -120 : 120) },
        from,
      );
    });
  }

  /**
   * The piece that would be lifted from a cell.
   * @param {string} name
   */
  topPiece(name) {
    return this.#piecesByCell.get(name)?.at(-1);
  }

  /**
   * Shows the stages one after another, and leaves the board as the last has it.
   * @param {Stage[]} stages
   */
  play(stages) {
    this.#isHurried = false;
    const seedTime = Math.min(SEED_MILLISECONDS, LONGEST_SOWING / stages.length);
    const playAll = async () => {
      for (const { board, flights, isSowing } of this.isBrisk ? sownAtOnce(stages) : stages) {
        this.draw({ board, near: this.scene.near, mover: this.scene.mover });
        if (this.#isHurried || !wantsMotion()) continue;
        const usual = isSowing ? seedTime : HOP_MILLISECONDS[board.layout];
        const duration = this.isBrisk ? BRISK : usual;
        await Promise.all(flights.map((flight) => this.#fly(flight, duration)));
        if (!this.#isHurried) this.landedAt = performance.now();
      }
    };
    this.still = playAll();
    return this.still;
  }

  hurry() {
    this.#isHurried = true;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.finish();
  }

  /**
   * @param {Flight} flight
   * @param {number} duration
   */
  async #fly({ from, fromIndex, to, toIndex }, duration) {
    const piece = to && this.#piecesByCell.get(to.name)?.[toIndex];
    if (piece) {
      const way = [transform(this.#spot(from, fromIndex)), piece.style.transform];
      this.#pieces.append(piece);
      await piece.animate({ transform: way }, { duration, easing: "ease-in-out" }).finished;
    } else {
      const leaving = this.#piece(from, fromIndex);
      this.#pieces.prepend(leaving);
      await leaving.animate({ opacity: [1, 1, 0] }, duration).finished;
      leaving.remove();
    }
  }
}

function wantsMotion() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
