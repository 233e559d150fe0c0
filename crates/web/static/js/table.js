// What playing and studying share: the board between its players, and a way through the moves.

import { stagesOf, sweepOf } from "./board/stages.js";
import { Surface } from "./board/surface.js";
import { ButtonRow } from "./buttons.js";
import { html, iconButton } from "./dom.js";
import { Draft } from "./draft.js";
import { MoveList, stepWords } from "./move-list.js";
import { announce, showRules } from "./notices.js";
import { PlayerBar } from "./player-bar.js";
import { pageSignal } from "./service.js";
import { isWritten, lineThrough, viewOf } from "./steps.js";
import { sideName } from "./words.js";

/** In milliseconds, how long there is to read dice, a roll that cannot be played, and a game's end. */
const READING_TIMES = { dice: 650, pass: 1400, ending: 2600 };

export class Table {
  /** The index of the step to show. */
  #wanted;
  /** Whether the steps up to it are being played as we watch. */
  #isLive = false;
  #isCatchingUp = false;
  /** Whether the step that is being played should end at once. */
  #isHurried = false;
  /** Whether those after it should be left out, too. */
  #isSkipping = false;
  #wake = () => {};
  /** @type {string | undefined} Where a tap came just too early to pick a piece up. */
  #earlyTap;
  /** @type {Step | undefined} The step that is being played. */
  playing;
  /** Whether the next move is on the board already, because it was made there. */
  isAhead = false;
  /** Called when the wanted step has been shown. */
  onsettled = () => {};
  /** Called when another step is shown or played, or the move in hand has changed. */
  onchange = () => {};
  /** Called for a tap on a board at rest on which no move can be made. */
  onidletap = () => {};

  /**
   * @param {object} setup
   * @param {Variant} setup.variant
   * @param {Rules} setup.rules
   * @param {Step[]} setup.steps The main line.
   * @param {number} setup.index Of a step whose view is known.
   * @param {number} setup.firstNumber Of the first move.
   * @param {number} setup.near
   * @param {(seat: number) => string} setup.nameOf
   */
  constructor({ variant, rules, steps, index, firstNumber, near, nameOf }) {
    this.variant = variant;
    this.rules = rules;
    this.main = steps;
    /** The main line, or the way through a variation. */
    this.steps = steps;
    this.near = near;
    this.nameOf = nameOf;
    this.#wanted = index;
    this.shown = steps[index];
    const scene = this.#scene();
    this.surface = new Surface(scene, (cell) => this.#tapWithoutDraft(cell));
    this.bars = [0, 1].map((seat) => new PlayerBar(scene.board, seat));
    this.prompts = new ButtonRow("prompts", () => this.surface.focus());
    this.moves = new MoveList((step) => this.show(step));
    this.moves.firstNumber = firstNumber;
    this.moves.set(steps);
    this.redraw();
    document.addEventListener("keydown", (event) => this.#obeyKey(event), {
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
   */
  layOut({ subtitle, tools, above, below }) {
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
      { class: "stepper", "data-repeats": "" },
      iconButton("first", "Start", () => this.goTo(0)),
      iconButton("back", "Previous move", () => this.goTo(this.#wanted - 1)),
      iconButton("forward", "Next move", () => this.goTo(this.#wanted + 1)),
      iconButton("last", "Last move", () => this.goTo(this.steps.length)),
    );
    const bars = this.bars.map((bar) => bar.element);
    const page = html(
      "div",
      { class: "table", "data-layout": this.board.layout },
      html("div", { class: "arena" }, ...bars, surface.element, this.prompts.element),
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
    requestAnimationFrame(() => this.#markShown());
    return page;
  }

  get index() {
    return this.steps.indexOf(this.shown);
  }

  get view() {
    return /** @type {View} */ (this.shown.view);
  }

  get board() {
    return this.view.board;
  }

  /** The move in hand. */
  get draft() {
    return /** @type {Draft | undefined} */ (this.surface.hand);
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
    [this.main, this.steps] = [steps, steps];
    this.relist();
    this.#catchUp();
  }

  relist() {
    this.moves.set(this.main);
    this.#markShown();
  }

  #markShown() {
    this.moves.mark(this.shown, this.steps[this.index - 1]);
  }

  /** @param {number} index */
  goTo(index) {
    this.show(this.steps[Math.max(0, Math.min(index, this.steps.length - 1))]);
  }

  /** @param {Step} step Of any line. */
  show(step) {
    this.steps = lineThrough(this.main, step);
    this.#wanted = this.steps.indexOf(step);
    this.#isLive = false;
    if (!this.isAhead) this.#hurry();
    this.#catchUp();
  }

  /**
   * Lets a person make a move in the position shown.
   * @param {(move: Move) => Promise<void>} make If it fails, the move is taken off the board again.
   */
  beginMove(make) {
    /** @param {Move} move */
    const send = async (move) => {
      this.isAhead = true;
      this.surface.change({ sources: [], targets: [], selected: undefined });
      this.#changed();
      try {
        await make(move);
      } catch (error) {
        this.isAhead = false;
        await this.surface.picture.still;
        if (this.surface.element.isConnected) this.#catchUp();
        throw error;
      }
    };
    const position = { ...this.rules, position: this.shown.position };
    const draft = new Draft(this.surface, position, { changed: () => this.#changed(), send });
    // In a sowing the first tap is the whole move, and that must not be made unseen.
    if (this.#earlyTap && this.board.layout !== "LAYOUT_PITS") draft.lift(this.#earlyTap);
  }

  /** Shows the step as it stands, without any half-made move. */
  redraw() {
    this.draft?.close();
    this.surface.draw(this.#scene());
    this.#markShown();
    this.#changed();
  }

  #changed() {
    this.prompts.set(this.draft?.actions ?? []);
    this.showPlayers();
    this.onchange();
  }

  showPlayers() {
    const scene = { ...this.surface.picture.scene, mover: this.view.seat };
    for (const bar of this.bars) bar.show(this.nameOf(bar.seat), scene);
  }

  /** @returns {Scene} */
  #scene() {
    // A word about the cube leaves the last play worth seeing.
    const played = this.steps
      .slice(0, this.index + 1)
      .findLast((step) => step.move?.kind !== "MOVE_KIND_CUBE");
    return { board: this.board, near: this.near, mover: this.view.seat, lastMove: played?.move };
  }

  #turn() {
    this.near = 1 - this.near;
    this.surface.change({ near: this.near });
    this.showPlayers();
  }

  /** @param {string} cell */
  #tapWithoutDraft(cell) {
    if (!this.#isCatchingUp && !this.isAhead) return this.onidletap();
    if (this.#isCatchingUp) [this.#isSkipping, this.#earlyTap] = [true, cell];
    this.#hurry();
  }

  #hurry() {
    this.#isHurried = true;
    this.#wake();
    this.surface.picture.hurry();
  }

  /** @param {KeyboardEvent} event */
  #obeyKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.altKey || target.closest("input, select, textarea, dialog"))
      return;
    if (event.key === "Escape") return this.draft?.undo();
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
      while (this.shown !== this.steps[this.#wanted]) await this.#advance();
    } finally {
      [this.#isCatchingUp, this.#isSkipping, this.playing] = [false, false, undefined];
    }
    this.onsettled();
    this.#earlyTap = undefined;
  }

  /** Plays the next step if it leads to the wanted one, or else jumps there. */
  async #advance() {
    const { steps, index: from, surface } = this;
    const gap = from < 0 || this.#isSkipping ? 0 : this.#wanted - from;
    const isPlayed = gap === 1 || (gap > 1 && this.#isLive);
    const index = isPlayed ? from + 1 : this.#wanted;
    const step = steps[index];
    [this.#isHurried, this.playing] = [!isPlayed, step];
    this.draft?.close();
    this.#changed();
    const { board } = await viewOf(this.rules, steps, index);
    await surface.picture.still;
    if (step.move && !this.isAhead) await this.#play(step.move);
    if (!this.#isHurried) await surface.picture.play(sweepOf(surface.picture.scene.board, board));
    [this.isAhead, this.shown] = [false, step];
    this.redraw();
    if (isWritten(step)) this.#announce(step, steps[index - 1]);
    if (step.finishedGame && step !== this.steps.at(-1)) await this.#linger(READING_TIMES.ending);
  }

  /** @param {Move} move */
  async #play(move) {
    if (this.#isHurried) return;
    this.redraw();
    if (this.board.dice.length) {
      await this.#linger(move.kind === "MOVE_KIND_PASS" ? READING_TIMES.pass : READING_TIMES.dice);
    }
    if (!this.#isHurried) await this.surface.picture.play(stagesOf(this.board, move));
  }

  /**
   * @param {Step} step
   * @param {Step} before
   */
  async #announce(step, before) {
    await step.labelled;
    announce(`${sideName(this.board, step.seat ?? 0)}: ${stepWords(step, before)}.`);
  }

  /**
   * Leaves time to read, which is no motion and so is not reduced with it.
   * @param {number} milliseconds
   */
  async #linger(milliseconds) {
    if (!this.#isLive || this.#isHurried || document.hidden) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, this.surface.picture.isBrisk ? milliseconds / 2 : milliseconds);
    });
  }
}
