// The board of chess and draughts.

import { centre, circle, rectangle, shade, text } from "./shapes.js";

const SIDE = 100;

/**
 * @param {Board} board
 * @param {number} near
 * @returns {Geometry}
 */
export function squares(board, near) {
  const [width, height] = [SIDE * board.columns, SIDE * board.rows];

  /** @param {{column: number, row: number}} cell */
  const box = ({ column, row }) => ({
    x: SIDE * (near ? board.columns - 1 - column : column),
    y: SIDE * (near ? row : board.rows - 1 - row),
    width: SIDE,
    height: SIDE,
  });

  /**
   * Each square's number, or else the files and ranks along two edges.
   * @param {Cell} cell
   */
  function coordinates(cell) {
    const [, file, rank] = /^(\D*)(.*)$/.exec(cell.name) ?? [];
    const { x, y } = box(cell);
    if (!file) return [text("coordinate on-dark", { x: x + 12, y: y + 11 }, rank)];
    // The square at the edge may have no cell, and is then a light one.
    /** @type {(edge: {x: number, y: number}) => string} */
    const style = (edge) => {
      const there = board.cells.find((other) => box(other).x === edge.x && box(other).y === edge.y);
      return there?.kind === "CELL_KIND_DARK_SQUARE" ? "coordinate on-dark" : "coordinate";
    };
    const [bottom, isFirstOfRow] = [height - SIDE, isFirst(cell, "row")];
    return [
      ...(isFirst(cell, "column")
        ? [text(style({ x, y: bottom }), { x: x + SIDE - 10, y: height - 12 }, file)]
        : []),
      ...(isFirstOfRow ? [text(style({ x: 0, y }), { x: 10, y: y + 13 }, rank)] : []),
    ];
  }

  /** @type {(cell: Cell, line: "row" | "column") => boolean} */
  const isFirst = (cell, line) => board.cells.find((other) => other[line] === cell[line]) === cell;

  return {
    width,
    height,
    box,
    spot: (cell) => ({ ...centre(box(cell)), scale: 1.06 }),
    shape: ({ stack }) => `${shade(board, stack?.seat)}-${stack?.piece}`,
    name: (cell) => cell.name,
    backdrop: () => [
      rectangle("light-square", { x: 0, y: 0, width, height }),
      ...board.cells
        .filter((cell) => cell.kind === "CELL_KIND_DARK_SQUARE")
        .map((cell) => rectangle("dark-square", box(cell))),
      ...board.cells.flatMap(coordinates),
    ],
    mark(cell, mark) {
      const middle = centre(box(cell));
      if (mark === "check") return circle("check", middle, 42);
      if (mark === "source") return circle("halo", middle, 45);
      if (mark === "target")
        return cell.stack ? circle("ring", middle, 45) : circle("dot", middle, 15);
      return rectangle(mark === "selected" ? "selected" : "visited", box(cell));
    },
    extras: () => [],
  };
}
