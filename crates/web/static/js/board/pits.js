// The board of mancala.

import { sideName } from "../words.js";
import { centre, rectangle, text } from "./shapes.js";

const COLUMN = 140;
const RADIUS = 62;
const INSET = 26;
const HEIGHT = 500;
/** From the middle of the board to the centre of a pit. */
const ROW_OFFSET = 106;
/** Of a seed's shape at scale 1. */
const SEED_RADIUS = 40;
const SEED_SHAPES = 5;
const GOLDEN_ANGLE = 2.399963;

/** @param {Cell} cell */
const isStore = (cell) => cell.kind === "CELL_KIND_STORE";

/**
 * @param {Box} box
 * @param {number} margin
 * @param {number} drop
 */
function grown({ x, y, width, height }, margin, drop = 0) {
  return {
    x: x - margin,
    y: y - margin + drop,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}

/**
 * @param {Board} board
 * @param {number} near
 * @returns {Geometry}
 */
export function pits(board, near) {
  const width = COLUMN * board.columns + 2 * INSET;

  /** @param {Cell} cell 1 on the near side, and -1 on the far one. */
  const side = (cell) => (cell.owner === near ? 1 : -1);

  /** @param {Cell} cell */
  function box(cell) {
    const column = near ? board.columns - 1 - cell.column : cell.column;
    const [offset, stretch] = isStore(cell) ? [0, ROW_OFFSET] : [side(cell) * ROW_OFFSET, 0];
    return {
      x: INSET + COLUMN * (column + 0.5) - RADIUS,
      y: HEIGHT / 2 + offset - stretch - RADIUS,
      width: 2 * RADIUS,
      height: 2 * (RADIUS + stretch),
    };
  }

  /** @type {(cell: Cell, fromMiddle: number) => {x: number, y: number}} */
  const beside = (cell, fromMiddle) => ({
    x: centre(box(cell)).x,
    y: HEIGHT / 2 + side(cell) * fromMiddle,
  });

  /** @param {Cell} cell */
  const number = (cell) => cell.name.split("/")[1];

  return {
    width,
    height: HEIGHT,
    box,
    // Seeds lie as in a sunflower, so that each stays put when another joins it.
    spot(cell, index, count) {
      const [room, tallness] = isStore(cell) ? [30, 2.7] : [9, 1];
      const crowding = Math.min(1, Math.sqrt(room / count) * 1.05);
      const distance = (14.5 * crowding * Math.sqrt(index + 0.4)) / Math.sqrt(tallness) ** 1.15;
      const angle = index * GOLDEN_ANGLE + 2 * cell.column + 7 * cell.row;
      const { x, y } = centre(box(cell));
      return {
        x: x + distance * Math.cos(angle),
        y: y + distance * Math.sin(angle) * tallness + 2,
        scale: (14.5 * Math.sqrt(crowding)) / SEED_RADIUS,
      };
    },
    shape: (cell, index) => `seed-${(index + 2 * cell.column + cell.row) % SEED_SHAPES}`,
    name: (cell) =>
      `${sideName(board, cell.owner ?? 0)}'s ${isStore(cell) ? "store" : `pit ${number(cell)}`}`,
    backdrop: () => [
      rectangle("slab-edge", { x: 0, y: 10, width, height: HEIGHT - 10 }, 70),
      rectangle("slab", { x: 0, y: 0, width, height: HEIGHT - 10 }, 70),
      ...board.cells.flatMap((cell) => [
        rectangle("hollow-lip", grown(box(cell), 0, 4), RADIUS),
        rectangle("hollow-shade", box(cell), RADIUS),
        rectangle("hollow", grown(box(cell), -4, 4), RADIUS - 4),
        ...(isStore(cell) ? [] : [text("pit-number", beside(cell, 22), number(cell))]),
      ]),
    ],
    mark(cell, mark) {
      if (mark === "reached") return undefined;
      return rectangle(mark === "left" ? "emptied" : "rim", grown(box(cell), 2, 1), RADIUS + 2);
    },
    extras: (scene) =>
      scene.board.cells.map((cell) =>
        text("tally", beside(cell, ROW_OFFSET + RADIUS + 36), cell.stack?.count ?? 0),
      ),
  };
}
