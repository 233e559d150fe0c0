// Keeps a stray or a double tap from deciding a game. The second tap of a pair does nothing, since
// it would meet whatever the first has put under the finger.

import { toast } from "./notices.js";

/** In milliseconds, the longest gap within a double tap. */
const DOUBLE_TAP = 400;
/** In pixels, how far apart its taps may lie. Cells are small, and picked in quick succession. */
const SPREAD = { anywhere: 48, betweenCells: 8 };

/** @typedef {{time: number, x: number, y: number, isByKey: boolean, control: HTMLElement | null}} Tap */

/** @type {Tap | undefined} */
let lastTap;
/** @type {{control: HTMLElement, timer: number} | undefined} A decisive button that was tapped once. */
let waiting;
let isReplaying = false;

export function guardTaps() {
  addEventListener("click", judge, { capture: true });
}

/**
 * @param {Tap} first
 * @param {Tap} second
 */
function areDouble(first, second) {
  const [one, other] = [first.control, second.control];
  const repeating = one?.closest("[data-repeats]");
  if (second.time - first.time >= DOUBLE_TAP || repeating?.contains(other)) return false;
  if (one && one === other) return true;
  const spread = one?.dataset.cell && other?.dataset.cell ? SPREAD.betweenCells : SPREAD.anywhere;
  const isNear = Math.hypot(first.x - second.x, first.y - second.y) < spread;
  return isNear && !first.isByKey && !second.isByKey;
}

/** @param {MouseEvent} event */
function judge(event) {
  if (isReplaying) return;
  /** @type {HTMLElement | null} */
  const control = /** @type {Element} */ (event.target).closest("button, a");
  const tap = { time: event.timeStamp, x: event.x, y: event.y, isByKey: !event.detail, control };
  const isSecond = lastTap && areDouble(lastTap, tap);
  lastTap = tap;
  if (isSecond && waiting) {
    toast(`That was a double tap. Tap “${waiting.control.textContent}” once if you mean it.`);
    stopWaiting();
  }
  if (!control) return;
  const isIgnored = isSecond || control.hasAttribute("aria-disabled");
  const isDelayed = control.hasAttribute("data-decisive") && !tap.isByKey;
  if (!isIgnored && !isDelayed) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isIgnored) awaitSecondTap(control);
}

/**
 * Presses the button unless a second tap follows, or what it stood for is gone by then.
 * @param {HTMLElement} control
 */
function awaitSecondTap(control) {
  stopWaiting();
  const press = () => {
    stopWaiting();
    if (!control.checkVisibility() || control.hasAttribute("aria-disabled")) {
      return toast("The game had moved on, so that was not done.");
    }
    isReplaying = true;
    control.click();
    isReplaying = false;
  };
  control.classList.add("pressed");
  waiting = { control, timer: setTimeout(press, DOUBLE_TAP) };
}

function stopWaiting() {
  clearTimeout(waiting?.timer);
  waiting?.control.classList.remove("pressed");
  waiting = undefined;
}
