// The board of backgammon. Both seats bear off to the right, so it is mirrored, not turned.

import { svg } from "../dom.js";
import { sideName } from "../words.js";
import { centre, circle, placed, rectangle, shade, text } from "./shapes.js";

const POINT = 100;
const HALF = 6 * POINT;
const BAR = 96;
const EDGE = 20;
/** The frame above and below, which bears the numbers. */
const RIM = 46;
const FIELD = 1060;
const TRAY = 380;
const CHECKER = 94;
const BORNE_OFF = 24.5;
/** More checkers than these overlap. */
const FULL_POINT = 5;
const FULL_BAR = 3;
const BAR_COLUMN = 6;
const POINTS = 24;

const RIGHT_HALF = EDGE + HALF + BAR;
const TRAY_LEFT = RIGHT_HALF + HALF + EDGE;
const WIDTH = TRAY_LEFT + POINT + EDGE;
const HEIGHT = FIELD + 2 * RIM;
const MIDDLE = HEIGHT / 2;

/** @param {Cell} cell */
const isBar = (cell) => cell.kind === "CELL_KIND_BAR";
/** @param {Cell} cell */
const isTray = (cell) => cell.kind === "CELL_KIND_OFF";
/** @param {Cell} cell */
const countOf = (cell) => cell.stack?.count ?? 0;

/**
 * @param {Board} board
 * @param {number} near
 * @returns {Geometry}
 */
export function points(board, near) {
  /**
   * 1 in the near half, and -1 in the far one. A hit checker waits by the home that it must enter.
   * @param {Cell} cell
   */
  const side = (cell) => ((cell.row === near) !== isBar(cell) ? 1 : -1);

  /** @param {Cell} cell */
  function box(cell) {
    const height = isTray(cell) ? TRAY : FIELD / 2;
    const y = side(cell) > 0 ? RIM + FIELD - height : RIM;
    if (isTray(cell)) return { x: TRAY_LEFT, y, width: POINT, height };
    const x = EDGE + POINT * cell.column + (cell.column > BAR_COLUMN ? BAR - POINT : 0);
    return { x, y, width: isBar(cell) ? BAR : POINT, height };
  }

  /** @type {Geometry["spot"]} */
  function spot(cell, index, count) {
    const full = isBar(cell) ? FULL_BAR : FULL_POINT;
    const along = index * CHECKER * Math.min(1, (full - 1) / (count - 1));
    let fromMiddle = FIELD / 2 - CHECKER / 2 - 2 - along;
    if (isBar(cell)) fromMiddle = 1.2 * CHECKER + along;
    if (isTray(cell)) fromMiddle = FIELD / 2 - 18 - index * BORNE_OFF;
    return { x: centre(box(cell)).x, y: MIDDLE + side(cell) * fromMiddle, scale: 1 };
  }

  /** @param {Cell} cell */
  const top = (cell) => spot(cell, countOf(cell) - 1, countOf(cell));

  /** @param {Cell} cell */
  const onRim = (cell) => ({
    x: centre(box(cell)).x,
    y: MIDDLE + (side(cell) * (FIELD + RIM)) / 2,
  });

  /** @param {Cell} cell As the near seat counts. */
  const number = (cell) => (near ? POINTS + 1 - Number(cell.name) : Number(cell.name));

  /**
   * @param {string} className
   * @param {Cell} cell
   */
  function triangle(className, cell) {
    const [{ x }, base] = [box(cell), MIDDLE + (side(cell) * FIELD) / 2];
    const d = `M${x + 3} ${base}h${POINT - 6}l${3 - POINT / 2} ${-side(cell) * 0.42 * FIELD}z`;
    return svg("path", { class: className, d });
  }

  /** @param {Cell} cell */
  function ground(cell) {
    if (isBar(cell)) return [];
    if (isTray(cell)) return [rectangle("tray", box(cell), 10)];
    return [
      triangle(Number(cell.name) % 2 ? "odd-point" : "even-point", cell),
      text("point-number", onRim(cell), number(cell)),
    ];
  }

  /** @param {Scene} scene */
  function dice({ board: { dice, spentDice = [] }, mover }) {
    const spent = [...spentDice];
    return dice.map((die, index) => {
      const x = RIGHT_HALF + HALF / 2 + 112 * (index - (dice.length - 1) / 2);
      const isSpent = spent.includes(die) && spent.splice(spent.indexOf(die), 1).length > 0;
      const id = `${shade(board, mover)}-die-${die}`;
      return placed(id, { x, y: MIDDLE, scale: 1.22 }, isSpent ? "spent" : undefined);
    });
  }

  /** @param {Board["cube"]} cube */
  function doublingCube(cube) {
    if (!cube) return [];
    const towards = cube.owner === undefined ? 0 : cube.owner === near ? 1 : -1;
    const place = cube.offered
      ? { x: RIGHT_HALF + HALF / 2, y: MIDDLE }
      : { x: TRAY_LEFT + POINT / 2, y: MIDDLE + 96 * towards };
    const value = cube.offered ? 2 * cube.value : cube.value;
    const face = { x: place.x - 43, y: place.y - 43, width: 86, height: 86 };
    return [
      rectangle("cube", face, 16),
      text(value > 99 ? "cube-value long" : "cube-value", place, value),
    ];
  }

  return {
    width: WIDTH,
    height: HEIGHT,
    box,
    spot,
    shape: (cell) => `${shade(board, cell.stack?.seat)}-${isTray(cell) ? "borne-off" : "checker"}`,
    name(cell) {
      if (cell.owner === undefined) return `Point ${number(cell)}`;
      return `${sideName(board, cell.owner)}'s ${isBar(cell) ? "bar" : "tray"}`;
    },
    backdrop: () => [
      rectangle("frame", { x: 0, y: 0, width: WIDTH, height: HEIGHT }),
      rectangle("bar", { x: EDGE + HALF + 8, y: RIM, width: BAR - 16, height: FIELD }, 6),
      ...[EDGE, RIGHT_HALF].map((x) =>
        rectangle("felt", { x, y: RIM, width: HALF, height: FIELD }, 6),
      ),
      ...board.cells.flatMap(ground),
    ],
    mark(cell, mark) {
      if (mark === "target") {
        return isTray(cell) ? rectangle("lit", box(cell), 10) : triangle("lit", cell);
      }
      if (isTray(cell) || mark === "check") return undefined;
      if (mark === "left") {
        const free = spot(cell, countOf(cell), countOf(cell) + 1);
        return countOf(cell) < FULL_POINT ? circle("vacated", free, CHECKER / 2 - 5) : undefined;
      }
      if (!cell.stack) return undefined;
      if (mark === "reached") return circle("arrived over", top(cell), 11);
      return circle(
        mark === "selected" ? "halo strong over" : "halo over",
        top(cell),
        CHECKER / 2 - 2,
      );
    },
    extras: (scene) => [
      ...scene.board.cells
        .filter((cell) => !isTray(cell) && countOf(cell) > (isBar(cell) ? FULL_BAR : FULL_POINT))
        .map((cell) => text(`pile ${shade(board, cell.stack?.seat)}`, top(cell), countOf(cell))),
      ...scene.board.cells
        .filter((cell) => isTray(cell) && cell.stack)
        .map((cell) => text("point-number", onRim(cell), `${countOf(cell)} off`)),
      ...dice(scene),
      ...doublingCube(scene.board.cube),
    ],
  };
}
