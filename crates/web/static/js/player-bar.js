// A player's line above or below the board: name, lead, pips, score and clock.

import { shade } from "./board/shapes.js";
import { fill, html, pieceIcon, setText } from "./dom.js";
import { counted, pieceName, sideName } from "./words.js";

const SHORT_OF_TIME = 20_000;
const DISCS = ["man", "crowned", "checker"];

/**
 * The shape that stands for a seat.
 * @param {Board} board
 * @param {number} seat
 */
export function emblem(board, seat) {
  if (board.layout === "LAYOUT_PITS") return pieceIcon(`seed-${seat + 1}`);
  const isChess = board.cells.some(({ stack }) => stack && !DISCS.includes(stack.piece));
  return pieceIcon(`${shade(board, seat)}-${isChess ? "king" : "checker"}`);
}

/**
 * The pieces that a seat has beyond the other's, on a board of squares.
 * @param {Board} board
 * @param {number} seat
 */
function surplus({ cells, layout }, seat) {
  /** @type {Map<string, number>} */
  const leads = new Map();
  for (const { stack } of layout === "LAYOUT_SQUARES" ? cells : []) {
    if (!stack) continue;
    leads.set(
      stack.piece,
      (leads.get(stack.piece) ?? 0) + (stack.seat === seat ? 1 : -1) * stack.count,
    );
  }
  const ahead = [...leads].filter(([, lead]) => lead > 0).sort();
  return ahead.map(([piece, lead]) => `+${counted(lead, pieceName(piece))}`);
}

/** @param {number} milliseconds */
function clockWords(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  /** @param {number} part */
  const padded = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  if (seconds >= 3600)
    return `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`;
  const tenths = milliseconds < SHORT_OF_TIME ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${padded(seconds)}${tenths}`;
}

export class PlayerBar {
  #name = html("bdi", { class: "name" });
  #detail = html("span", { class: "detail" });
  #score = html("span", { class: "score" });
  #clock = html("span", { class: "clock", role: "timer" });

  /**
   * @param {Board} board
   * @param {number} seat
   */
  constructor(board, seat) {
    this.seat = seat;
    const who = html("span", { class: "who" }, this.#name, this.#detail);
    this.element = html(
      "div",
      { class: "player" },
      emblem(board, seat),
      who,
      this.#score,
      this.#clock,
    );
  }

  /**
   * @param {string} name
   * @param {Scene} scene
   */
  show(name, { board, near, mover }) {
    const { seat } = this;
    const side = sideName(board, seat);
    const pips = board.pips.length > 0 && counted(board.pips[seat], "pip");
    const details = [
      name !== side && side,
      surplus(board, seat).join(" "),
      pips,
      board.cube?.owner === seat && `Cube at ${board.cube.value}`,
      board.score?.crawford && "Crawford game",
    ];
    setText(this.#name, name);
    setText(this.#detail, details.filter(Boolean).join(" · "));
    const { score, checks } = board;
    fill(
      this.#score,
      score && html("b", {}, String(score.points[seat])),
      score && ` of ${score.matchLength}`,
      checks && html("b", {}, String(checks[seat])),
      checks && (checks[seat] === 1 ? " check given" : " checks given"),
    );
    this.element.dataset.place = seat === near ? "near" : "far";
    this.element.classList.toggle("to-move", seat === mover);
  }

  /**
   * @param {number | undefined} milliseconds
   * @param {boolean} isRunning
   */
  showTime(milliseconds, isRunning) {
    if (milliseconds === undefined) return;
    setText(this.#clock, clockWords(milliseconds));
    this.#clock.classList.toggle("running", isRunning);
    this.#clock.classList.toggle("short", milliseconds < SHORT_OF_TIME);
  }
}
