// What playing and studying share: the board between its players, and a way through the moves.

import { wantsMotion } from "./board/picture.js";
import { stagesOf } from "./board/stages.js";
import { Surface } from "./board/surface.js";
import { html, iconButton } from "./dom.js";
import { isWritten, MoveList, stepWords } from "./move-list.js";
import { announce, showRules, toast } from "./notices.js";
import { PlayerBar } from "./player-bar.js";
import { call, pageSignal, pause } from "./service.js";
import { counted, diceWords, reasonWords, sideName } from "./words.js";

/** When more steps than these arrive at once, only the last is shown. */
const MAX_BACKLOG = 8;
/** In milliseconds, how long there is to read dice, a roll that cannot be played, and a game's end. */
const READING_TIMES = { dice: 650, pass: 1400, ending: 2600 };

/**
 * A step's board and who is to move there.
 * @param {Rules} rules
 * @param {Step} step
 */
export async function viewOf(rules, step) {
  const { position } = step;
  step.view ??= await call("RulesService/InspectPosition", { ...rules, position });
  return step.view;
}

export class Table {
  /** The index of the step to show. */
  #wanted;
  /** Whether the steps up to it are being played as we watch. */
  #isLive = false;
  #isCatchingUp = false;
  /** Whether the next move is on the board already, because it was made there. */
  isAhead = false;
  /** Called when the wanted step has been shown. */
  onsettled = () => {};

  /**
   * @param {object} setup
   * @param {Variant} setup.variant
   * @param {Rules} setup.rules
   * @param {Step[]} setup.steps
   * @param {number} setup.index Of a step whose view is known.
   * @param {number} setup.near
   * @param {(seat: number) => string} setup.nameOf
   */
  constructor({ variant, rules, steps, index, near, nameOf }) {
    this.variant = variant;
    this.rules = rules;
    this.steps = steps;
    this.near = near;
    this.nameOf = nameOf;
    this.#wanted = index;
    this.shown = steps[index];
    const scene = this.#scene();
    this.surface = new Surface(scene);
    this.bars = [0, 1].map((seat) => new PlayerBar(scene.board, seat));
    this.moves = new MoveList((index) => this.goTo(index));
    this.moves.set(steps);
    this.redraw();
    document.addEventListener("keydown", (event) => this.#stepByKey(event), {
      signal: pageSignal(),
    });
  }

  /**
   * The whole page.
   * @param {object} parts
   * @param {string} parts.subtitle
   * @param {HTMLElement[]} parts.tools
   * @param {HTMLElement[]} parts.above The panel's content above the moves.
   * @param {HTMLElement[]} parts.below
   * @param {HTMLElement} [parts.prompts] The buttons that belong to a move.
   */
  layOut({ subtitle, tools, above, below, prompts }) {
    const { variant, surface } = this;
    const head = html(
      "header",
      {},
      html("div", {}, html("h1", {}, variant.title), html("p", { class: "muted" }, subtitle)),
      iconButton("rules", "Rules", () => showRules(variant)),
      iconButton("flip", "Turn the board", () => this.#turn()),
      ...tools,
    );
    const stepper = html(
      "div",
      { class: "stepper" },
      iconButton("first", "Start", () => this.goTo(0)),
      iconButton("back", "Previous move", () => this.goTo(this.#wanted - 1)),
      iconButton("forward", "Next move", () => this.goTo(this.#wanted + 1)),
      iconButton("last", "Last move", () => this.goTo(this.steps.length)),
    );
    const bars = this.bars.map((bar) => bar.element);
    const { board } = surface.picture.scene;
    const page = html(
      "div",
      { class: "table", "data-layout": board.layout },
      html("div", { class: "arena" }, ...bars, surface.element, prompts),
      html(
        "section",
        { class: "card panel" },
        head,
        ...above,
        this.moves.element,
        stepper,
        ...below,
      ),
    );
    const { width, height } = surface.picture.geometry;
    page.style.setProperty("--aspect", String(width / height));
    requestAnimationFrame(() => this.moves.mark(this.index));
    return page;
  }

  get index() {
    return this.steps.indexOf(this.shown);
  }

  /** Whether the last step is the one wanted. */
  get isFollowing() {
    return this.#wanted === this.steps.length - 1;
  }

  /** Whether it is shown, too. */
  get isUpToDate() {
    return this.isFollowing && this.shown === this.steps.at(-1) && !this.#isCatchingUp;
  }

  /** @param {Step[]} steps */
  setSteps(steps) {
    const last = steps.length - 1;
    this.#isLive = this.isFollowing;
    this.#wanted = this.isFollowing ? last : Math.min(this.#wanted, last);
    this.steps = steps;
    this.relist();
    this.#catchUp();
  }

  relist() {
    this.moves.set(this.steps);
    this.moves.mark(this.index);
  }

  /** @param {number} index */
  goTo(index) {
    this.#wanted = Math.max(0, Math.min(index, this.steps.length - 1));
    this.#isLive = false;
    this.surface.picture.hurry();
    this.#catchUp();
  }

  /** Shows the step as it stands, without any half-made move. */
  redraw() {
    this.surface.draw(this.#scene());
    this.showPlayers();
    this.moves.mark(this.index);
  }

  showPlayers() {
    const scene = { ...this.surface.picture.scene, mover: this.shown.view?.seat };
    for (const bar of this.bars) bar.show(this.nameOf(bar.seat), scene);
  }

  /** @returns {Scene} */
  #scene() {
    const { view, move, finishedGame } = this.shown;
    const { board, seat } = /** @type {NonNullable<typeof view>} */ (view);
    // A word about the cube leaves the last play worth seeing.
    const played = this.steps
      .slice(0, this.index + 1)
      .findLast((step) => step.move?.kind !== "MOVE_KIND_CUBE");
    const lastMove = finishedGame || played?.finishedGame ? undefined : (played?.move ?? move);
    return { board, near: this.near, mover: seat, lastMove };
  }

  #turn() {
    this.near = 1 - this.near;
    this.surface.change({ near: this.near });
    this.showPlayers();
  }

  /** @param {KeyboardEvent} event */
  #stepByKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.altKey || target.closest("input, select, textarea, dialog"))
      return;
    const [now, end] = [this.#wanted, this.steps.length];
    const index = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: end }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.goTo(index);
  }

  async #catchUp() {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    try {
      while (this.shown !== this.steps[this.#wanted]) {
        this.surface.hand?.close();
        await this.#advance();
      }
    } finally {
      this.#isCatchingUp = false;
    }
    this.onsettled();
  }

  /** Plays the next step if it leads to the wanted one soon enough, or else jumps there. */
  async #advance() {
    const { steps, index: from, surface } = this;
    const gap = from < 0 ? 0 : this.#wanted - from;
    const isPlayed = gap > 0 && gap <= (this.#isLive ? MAX_BACKLOG : 1);
    const index = isPlayed ? from + 1 : this.#wanted;
    const step = steps[index];
    const { board } = await viewOf(this.rules, step);
    await surface.picture.still;
    if (isPlayed && step.move && !this.isAhead) await this.#play(step.move);
    this.isAhead = false;
    if (isPlayed && step.finishedGame && this.#isLive) await this.#showEnding(step.finishedGame);
    this.shown = step;
    this.redraw();
    if (index > 0 && isWritten(step)) {
      announce(`${sideName(board, step.seat ?? 0)}: ${stepWords(steps, index)}.`);
    }
  }

  /** @param {Move} move */
  async #play(move) {
    this.redraw();
    const { board, mover = 0 } = this.surface.picture.scene;
    if (this.#isLive && board.dice.length) {
      const isPass = move.kind === "MOVE_KIND_PASS";
      if (isPass) toast(`${sideName(board, mover)} cannot play ${diceWords(board.dice)}.`);
      await linger(isPass ? READING_TIMES.pass : READING_TIMES.dice);
    }
    await this.surface.picture.play(stagesOf(board, move));
  }

  /** @param {FinishedGame} ending Of one game in a match. */
  async #showEnding(ending) {
    const { board, winner, points } = ending;
    this.surface.draw({ board, near: this.near });
    this.showPlayers();
    toast(
      `${sideName(board, winner)} wins ${counted(points, "point")}. ${reasonWords(board, ending)}`,
    );
    await linger(READING_TIMES.ending);
  }
}

/** @param {number} milliseconds */
async function linger(milliseconds) {
  if (wantsMotion()) await pause(milliseconds);
}
