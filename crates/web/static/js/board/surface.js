// The board as something to use: a button on each cell, for mouse, touch, keys and screen readers.

import { html } from "../dom.js";
import { counted, pieceName, sideName } from "../words.js";
import { Picture } from "./picture.js";
import { centre } from "./shapes.js";
import { isPocket } from "./squares.js";

/**
 * Whoever is told what a person does on the board.
 * @typedef {object} Hand
 * @property {(cell: string) => unknown} press
 * @property {() => void} close Ends its hold on the board.
 * @property {(cell: string) => unknown} lift
 * @property {(cell: string) => Promise<void>} drop
 * @property {(cell: string) => unknown} explain Says why the piece there cannot move.
 */

/** A pointer that moves less far, in pixels, is clicking. */
const DRAG_THRESHOLD = 6;
const DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export class Surface {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** The one button that the Tab key stops at. */
  #tabStop;
  /** @type {Hand | undefined} */
  hand;

  /**
   * @param {Scene} scene
   * @param {(cell: string) => void} pressWithoutHand
   */
  constructor(scene, pressWithoutHand) {
    this.picture = new Picture(scene);
    for (const { name } of scene.board.cells) {
      const button = html("button", {
        type: "button",
        tabindex: -1,
        "data-cell": name,
        click: () => (this.hand ? this.hand.press(name) : pressWithoutHand(name)),
        pointerdown: (/** @type {PointerEvent} */ event) => this.#followPointer(name, event),
        keydown: (/** @type {KeyboardEvent} */ event) => this.#moveFocus(name, event),
      });
      button.onfocus = () => this.#stopAt(button);
      this.#buttons.set(name, button);
    }
    const buttons = [...this.#buttons.values()];
    this.#tabStop = buttons[0];
    this.#stopAt(buttons[0]);
    const label = "Board. Arrow keys go from cell to cell, and Enter picks one.";
    const attributes = { class: "board", role: "group", "aria-label": label };
    this.element = html("div", attributes, this.picture.element, ...buttons);
    // Checkers are moved in quick series, and nothing is sent until the play is confirmed.
    this.element.toggleAttribute("data-repeats", scene.board.layout === "LAYOUT_POINTS");
    this.draw(scene);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.picture.draw(scene);
    const { geometry } = this.picture;
    for (const cell of scene.board.cells) {
      const button = /** @type {HTMLButtonElement} */ (this.#buttons.get(cell.name));
      const { x, y, width, height } = geometry.box(cell);
      Object.assign(button.style, {
        left: `${(100 * x) / geometry.width}%`,
        top: `${(100 * y) / geometry.height}%`,
        width: `${(100 * width) / geometry.width}%`,
        height: `${(100 * height) / geometry.height}%`,
      });
      const role = roleOf(cell.name, scene);
      const check = cell.name === scene.board.checkCell && "in check";
      const words = [geometry.name(cell), contents(scene.board, cell), check, ROLE_WORDS[role]];
      button.dataset.role = role;
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
  }

  /** @param {Partial<Scene>} changes */
  change(changes) {
    this.draw({ ...this.picture.scene, ...changes });
  }

  focus() {
    this.#tabStop.focus({ preventScroll: true });
  }

  /** @param {HTMLButtonElement} button */
  #stopAt(button) {
    this.#tabStop.tabIndex = -1;
    this.#tabStop = button;
    button.tabIndex = 0;
  }

  /**
   * Goes to the nearest cell in an arrow key's direction. Where only dark squares are cells, Up and
   * Down zigzag from row to row, and Left and Right keep to the row.
   * @param {string} name
   * @param {KeyboardEvent} event
   */
  #moveFocus(name, event) {
    const direction = DIRECTIONS.get(event.key);
    if (!direction) return;
    event.preventDefault();
    const { scene, geometry } = this.picture;
    const places = scene.board.cells.map((cell) => ({ cell, ...centre(geometry.box(cell)) }));
    const here = /** @type {typeof places[0]} */ (places.find(({ cell }) => cell.name === name));
    const ahead = places.flatMap(({ cell, x, y }) => {
      const along = (x - here.x) * direction[0] + (y - here.y) * direction[1];
      const aside = Math.abs((x - here.x) * direction[1] + (y - here.y) * direction[0]);
      const isSamePair = cell.column >> 1 === here.cell.column >> 1;
      const detour = (direction[1] ? 0.5 : 1.5) * aside + (aside > along ? geometry.width : 0);
      return along > 0 ? [{ cell, cost: along + detour - Number(isSamePair) }] : [];
    });
    const [nearest] = ahead.sort((a, b) => a.cost - b.cost);
    if (nearest) this.#buttons.get(nearest.cell.name)?.focus();
  }

  /**
   * Turns a press on a piece into a drag, once the pointer has moved.
   * @param {string} name
   * @param {PointerEvent} down
   */
  #followPointer(name, down) {
    const { scene, geometry } = this.picture;
    const piece = this.picture.topPiece(name);
    const isLoose = scene.sources?.includes(name);
    // A finger on a piece that cannot move scrolls the page.
    const isScrolling = !isLoose && down.pointerType === "touch";
    if (down.button !== 0 || !piece || isScrolling || scene.board.layout === "LAYOUT_PITS") return;
    const [home, listeners] = [piece.style.transform, new AbortController()];
    let isLifted = false;

    /** @param {PointerEvent} event */
    const move = (event) => {
      if (!isLifted) {
        if (Math.hypot(event.x - down.x, event.y - down.y) < DRAG_THRESHOLD) return;
        if (!isLoose) {
          listeners.abort();
          if (!scene.targets?.includes(name)) this.hand?.explain(name);
          return;
        }
        isLifted = true;
        // This also keeps the release from clicking a cell.
        this.element.setPointerCapture(event.pointerId);
        piece.parentNode?.append(piece);
        this.hand?.lift(name);
      }
      const bounds = this.element.getBoundingClientRect();
      const unit = geometry.width / bounds.width;
      const [x, y] = [(event.x - bounds.x) * unit, (event.y - bounds.y) * unit];
      piece.style.transform = `translate(${x}px, ${y}px) scale(1.2)`;
    };

    /** @param {PointerEvent} event */
    const release = async (event) => {
      listeners.abort();
      const under = event.type === "pointerup" && document.elementFromPoint(event.x, event.y);
      const target = under ? under.getAttribute("data-cell") : null;
      try {
        if (isLifted && target) await this.hand?.drop(target);
      } finally {
        piece.style.transform = home;
      }
    };

    const { signal } = listeners;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  }
}

const ROLE_WORDS = { selected: "picked up", target: "move here", source: "can move", "": "" };

/**
 * @param {string} name
 * @param {Scene} scene
 */
function roleOf(name, { selected, targets, sources }) {
  if (name === selected) return "selected";
  if (targets?.includes(name)) return "target";
  return sources?.includes(name) ? "source" : "";
}

/**
 * @param {Board} board
 * @param {Cell} cell
 */
function contents(board, cell) {
  const { stack } = cell;
  if (!stack) return "empty";
  const colour = stack.seat === undefined ? "" : `${sideName(board, stack.seat).toLowerCase()} `;
  const piece = colour + pieceName(stack.piece);
  return board.layout === "LAYOUT_SQUARES" && !isPocket(cell) ? piece : counted(stack.count, piece);
}
