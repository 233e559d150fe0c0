// The board of chess and draughts.

import { sideName } from "../words.js";
import { centre, circle, placed, rectangle, shade, text } from "./shapes.js";

const SIDE = 100;
/** The height of a pocket. They lie in a column beside the board, each seat's at its own end. */
const POCKET = 78;
const POCKET_SCALE = 0.8;

/** @param {Cell} cell */
export const isPocket = (cell) => cell.kind === "CELL_KIND_POCKET";
/** @param {Cell} pocket */
const pieceOf = (pocket) => pocket.name.split("/")[1];

/**
 * @param {Board} board
 * @param {number} near
 * @returns {Geometry}
 */
export function squares(board, near) {
  const [width, height] = [SIDE * board.columns, SIDE * board.rows];

  const pockets = board.cells.filter(isPocket);
  const squares = board.cells.filter((cell) => !isPocket(cell));

  /** @param {Cell} cell */
  function box(cell) {
    const { column, row, owner } = cell;
    if (isPocket(cell)) {
      const y = owner === near ? height - POCKET * (column + 1) : POCKET * column;
      return { x: width, y, width: SIDE, height: POCKET };
    }
    const [x, y] = near ? [board.columns - 1 - column, row] : [column, board.rows - 1 - row];
    return { x: SIDE * x, y: SIDE * y, width: SIDE, height: SIDE };
  }

  /** @param {Cell} cell */
  const isNumbered = (cell) => /^\d+$/.test(cell.name);

  /**
   * Each square's number, or else the files and ranks along two edges.
   * @param {Cell} cell
   */
  function coordinates(cell) {
    const [, file, rank] = /^(\D*)(.*)$/.exec(cell.name) ?? [];
    const { x, y } = box(cell);
    if (!file) return [text("coordinate on-dark numbered", { x: x + 2, y: y + 13 }, rank)];
    // The square at the edge may have no cell, and is then a light one.
    /** @type {(edge: {x: number, y: number}) => string} */
    const style = (edge) => {
      const there = squares.find((other) => box(other).x === edge.x && box(other).y === edge.y);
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
  const isFirst = (cell, line) => squares.find((other) => other[line] === cell[line]) === cell;

  /** @param {Cell} cell */
  const spot = (cell) => ({ ...centre(box(cell)), scale: isPocket(cell) ? POCKET_SCALE : 1.06 });

  /** @param {Cell} cell */
  function goal(cell) {
    const { x, y } = box(cell);
    return rectangle("goal", { x: x + 5, y: y + 5, width: SIDE - 10, height: SIDE - 10 }, 8);
  }

  /** @param {Cell} pocket */
  function tally(pocket) {
    const { x, y } = box(pocket);
    const [place, count] = [{ x: x + SIDE - 20, y: y + POCKET - 20 }, pocket.stack?.count ?? 0];
    return count > 1 ? [circle("badge-disc", place, 19), text("pocket-count", place, count)] : [];
  }

  return {
    width: width + (pockets.length ? SIDE : 0),
    height,
    box,
    spot,
    shape: ({ stack }) => `${shade(board, stack?.seat)}-${stack?.piece}`,
    name(cell) {
      if (isPocket(cell))
        return `${sideName(board, cell.owner ?? 0)}'s pocket of ${pieceOf(cell)}s`;
      return board.goalCells?.includes(cell.name) ? `${cell.name}, a goal` : cell.name;
    },
    backdrop: () => [
      rectangle("light-square", { x: 0, y: 0, width, height }),
      ...board.cells
        .filter((cell) => cell.kind === "CELL_KIND_DARK_SQUARE")
        .map((cell) => rectangle("dark-square", box(cell))),
      ...squares.filter((cell) => !isNumbered(cell)).flatMap(coordinates),
      ...squares.filter(({ name }) => board.goalCells?.includes(name)).map(goal),
      ...(pockets.length ? [rectangle("rack", { x: width, y: 0, width: SIDE, height })] : []),
      ...pockets.map((cell) =>
        placed(`${shade(board, cell.owner)}-${pieceOf(cell)}`, spot(cell), "outline"),
      ),
    ],
    mark(cell, mark) {
      const middle = centre(box(cell));
      if (mark === "check") return circle("check", middle, 42);
      if (mark === "source") return circle("halo", middle, 45);
      if (mark === "target")
        return cell.stack ? circle("ring", middle, 45) : circle("dot", middle, 15);
      return rectangle(mark === "selected" ? "selected" : "visited", box(cell));
    },
    // On a small board a piece would hide its square's number.
    extras: (scene) => [
      ...squares.filter(isNumbered).flatMap(coordinates),
      ...scene.board.cells.filter(isPocket).flatMap(tally),
    ],
  };
}
