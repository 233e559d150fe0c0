// What the three kinds of board draw alike.

import { svg } from "../dom.js";

/**
 * @param {Board} board
 * @param {number | undefined} seat
 */
export function shade(board, seat = 0) {
  return board.colours[seat] === "COLOUR_DARK" ? "dark" : "light";
}

/** @param {Box} box */
export function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {string} className
 * @param {Box} box
 * @param {number} rx The radius of its corners.
 */
export function rectangle(className, box, rx = 0) {
  return svg("rect", { class: className, ...box, rx });
}

/**
 * @param {string} className
 * @param {{x: number, y: number}} place
 * @param {number} r
 */
export function circle(className, { x, y }, r) {
  return svg("circle", { class: className, cx: x, cy: y, r });
}

/**
 * @param {string} className
 * @param {{x: number, y: number}} place
 * @param {string | number} words
 */
export function text(className, { x, y }, words) {
  return svg("text", { class: className, x, y }, String(words));
}

/** @param {Spot} spot */
export function transform({ x, y, scale }) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * One of the shapes in index.html.
 * @param {string} id
 * @param {Spot} spot
 * @param {string} [className]
 */
export function placed(id, spot, className) {
  const element = svg("use", { href: `#${id}`, class: className });
  element.style.transform = transform(spot);
  return element;
}

/**
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    d: `M14 -8H${length - 42}v-16l36 24-36 24v-16H14z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
  });
}
