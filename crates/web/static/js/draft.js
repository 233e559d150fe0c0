// A move that a person is making. The server says which hops may follow, and when the move is whole.

import { shade } from "./board/shapes.js";
import { cellOf, stagesOf } from "./board/stages.js";
import { html, pieceIcon } from "./dom.js";
import { dialogUntil } from "./notices.js";
import { call, Refusal } from "./service.js";
import { capitalised, errorWords } from "./words.js";

/** @import { Surface } from "./board/surface.js" */
/** @import { Action } from "./buttons.js" */

/**
 * How far the move has come.
 * @typedef {{hops: Hop[], next: Hop[], board: Board, move?: Move}} Progress
 */

/** The most calls that are spent on finding where one piece can get by several hops. */
const MAX_LOOKS_AHEAD = 16;
/** In milliseconds. A tap so soon after a sowing was meant to skip it. */
const LATE_TAP = 250;
const PROMOTIONS = ["queen", "rook", "bishop", "knight", "king"];

export class Draft {
  /** @type {Progress[]} One for each thing that can be undone, and the start. */
  #history = [];
  /** @type {Map<string, Promise<NextHops>>} */
  #answers = new Map();
  /** @type {string | undefined} */
  #selected;
  /** @type {Map<string, Hop[]>} By cell, the way there, where it takes several hops. */
  #farTargets = new Map();
  #isBusy = false;
  #closing = new AbortController();
  /** Settles when the hops from here, and the far targets of the piece in hand, are known. */
  #ready;
  /** Why the last tap did nothing. */
  refusal = "";

  /**
   * @param {Surface} surface Shows the position in which the move is made.
   * @param {Rules & {position: string}} position
   * @param {{changed: () => void, send: (move: Move) => void}} listener
   */
  constructor(surface, position, listener) {
    this.surface = surface;
    this.position = position;
    this.listener = listener;
    this.start = surface.picture.scene;
    surface.hand = this;
    this.#ready = this.#begin();
  }

  async #begin() {
    const { hops = [] } = await this.#ask([]);
    this.#history = [{ hops: [], next: hops, board: this.start.board }];
    this.#show();
  }

  close() {
    this.#closing.abort();
    if (this.surface.hand === this) this.surface.hand = undefined;
  }

  get #isClosed() {
    return this.#closing.signal.aborted;
  }

  get #now() {
    return this.#isBusy || this.#isClosed ? undefined : this.#history.at(-1);
  }

  /** What the person should do next, if there is more to say than that it is their move. */
  get advice() {
    const { hops = [], next = [], move } = this.#history.at(-1) ?? {};
    /** @param {(hop: Hop) => unknown} test */
    const all = (test) => next.length > 0 && next.every(test);
    if (move) return this.#isClosed ? "" : "Confirm your play, or undo it.";
    if (all((hop) => hop.kind === "MOVE_KIND_PASS")) return "You cannot play this roll.";
    if (all((hop) => hop.kind === "MOVE_KIND_HUFF")) {
      return "You passed up a capture. Choose the piece that you lose for it.";
    }
    if (all((hop) => hop.captures.length && !hop.die && !hop.sown.length)) {
      return hops.length ? "Jump on." : "You must capture.";
    }
    return "";
  }

  /** @returns {Action[]} What cannot be done by pointing at the board. */
  get actions() {
    const { hops = [], next = [], move } = this.#history.at(-1) ?? {};
    if (this.#isClosed) return [];
    const words = next.filter((hop) => !hop.fromCell);
    return [
      ...(hops.length ? [{ label: "Undo", repeats: true, run: () => this.undo() }] : []),
      ...words.map((hop, index) => ({
        label: capitalised(hop.text),
        primary: index === 0,
        decisive: hop.kind === "MOVE_KIND_CUBE" && hop.text !== "roll",
        run: () => this.#take([hop]),
      })),
      ...(move ? [{ label: "Confirm", primary: true, run: () => this.#send(move) }] : []),
    ];
  }

  /** @param {string} cell */
  async press(cell) {
    const isLate = performance.now() - this.surface.picture.landedAt < LATE_TAP;
    if (isLate && this.start.board.layout === "LAYOUT_PITS") return;
    await this.#ready;
    const [now, selected] = [this.#now, this.#selected];
    const dropped = this.#moveTo(cell, true);
    if (dropped || !now) return dropped;
    const hops = this.#hopsFrom(cell);
    // A sowing or a huff has no target to choose.
    if (hops.length === 1 && (hops[0].sown.length || !hops[0].toCell)) return this.#take(hops);
    if (hops.length) return this.lift(cell === selected ? undefined : cell);
    this.lift(this.#jumper);
    const { stack, kind } = cellOf(now.board, cell);
    // Only checkers are put on their like.
    const isOtherPiece = stack?.seat === this.start.mover && kind !== "CELL_KIND_POINT";
    if (selected && !isOtherPiece) return this.explain(selected, cell);
    if (stack || kind === "CELL_KIND_PIT") return this.explain(cell);
  }

  /** @param {string | undefined} cell */
  lift(cell) {
    this.refusal = "";
    this.#ready = this.#history.length
      ? this.#pickUp(cell)
      : this.#ready.then(() => this.#pickUp(cell));
    return this.#ready;
  }

  /** @param {string | undefined} cell */
  async #pickUp(cell) {
    const now = this.#now;
    if (!now) return;
    this.#selected = cell && this.#hopsFrom(cell).length ? cell : undefined;
    this.#farTargets = new Map();
    this.#show();
    // Without them the piece can still go hop by hop.
    const found = await this.#lookAhead(now, this.#selected).catch(() => new Map());
    if (now !== this.#now || cell !== this.#selected) return;
    this.#farTargets = found;
    this.#show();
  }

  /** @param {string} cell */
  async drop(cell) {
    await this.#ready;
    const [selected, dropped] = [this.#selected, this.#moveTo(cell, false)];
    if (dropped) await dropped;
    else if (selected && selected !== cell) this.explain(selected, cell);
  }

  /**
   * Asks the server which rule stands against a hop, or keeps a piece from moving at all.
   * @param {string} fromCell
   * @param {string} [toCell]
   */
  async explain(fromCell, toCell) {
    const [now, selected] = [this.#now, this.#selected];
    if (!now || now.move) return;
    const hops = [...now.hops.map(({ text }) => ({ text })), { fromCell, toCell }];
    const asking = call("RulesService/ListNextHops", { ...this.position, hops });
    const error = await asking.then(
      () => undefined,
      (/** @type {unknown} */ error) => error,
    );
    if (!(error instanceof Refusal) || now !== this.#now || selected !== this.#selected) return;
    const mayCastle = this.#hopsFrom(fromCell).some((hop) => hop.kind === "MOVE_KIND_CASTLING");
    const unnamed = mayCastle ? "To castle, put the king on the rook." : "That is no legal move.";
    this.refusal = error.rule === "no_such_hop" ? unnamed : errorWords(error);
    this.listener.changed();
  }

  /**
   * Points out a move, as it would be made here.
   * @param {Move} move
   */
  async advise({ path, kind }) {
    await this.#ready;
    if (this.#isClosed) return;
    // Castling is one hop of the king, which in Chess960 leads onto the rook.
    const castlings = this.#history[0].next.filter((hop) => hop.kind === "MOVE_KIND_CASTLING");
    const ontoRook = castlings.find((hop) => hop.toCell === path[1]?.fromCell);
    this.surface.change({ advice: kind === "MOVE_KIND_CASTLING" ? [ontoRook ?? path[0]] : path });
  }

  /** Takes back the last hop, or else puts the piece down. */
  undo() {
    if (!this.#now) return;
    if (this.#history.length > 1) this.#history.pop();
    this.lift(this.#jumper);
  }

  /** @param {string | undefined} cell */
  #hopsFrom(cell) {
    return this.#now?.next.filter((hop) => hop.fromCell === cell) ?? [];
  }

  /**
   * @param {string} cell
   * @param {boolean} isAnimated
   */
  #moveTo(cell, isAnimated) {
    const direct = this.#hopsFrom(this.#selected).filter((hop) => hop.toCell === cell);
    if (direct.length > 1 && direct[0].promotion) return this.#promote(direct, isAnimated);
    // Otherwise several hops differ only in which die bears the checker off.
    const route = direct.length ? [direct[0]] : this.#farTargets.get(cell);
    return route && this.#take(route, isAnimated);
  }

  /**
   * @param {Hop[]} hops
   * @param {boolean} isAnimated
   */
  async #promote(hops, isAnimated) {
    const colour = shade(this.start.board, this.start.mover);
    const pieces = hops.map((hop) => hop.promotion ?? "");
    pieces.sort((a, b) => PROMOTIONS.indexOf(a) - PROMOTIONS.indexOf(b));
    const buttons = pieces.map((value) =>
      html("button", { value }, pieceIcon(`${colour}-${value}`), capitalised(value)),
    );
    const piece = await dialogUntil(
      this.#closing.signal,
      "Promote to",
      html("div", { class: "pieces" }, ...buttons),
    );
    const chosen = hops.filter((hop) => hop.promotion === piece);
    if (chosen.length) await this.#take(chosen, isAnimated);
  }

  /** @param {Hop[]} hops */
  #ask(hops) {
    const given = hops.map(({ text }) => ({ text }));
    const key = JSON.stringify(given);
    const answer =
      this.#answers.get(key) ??
      call("RulesService/ListNextHops", { ...this.position, hops: given });
    this.#answers.set(key, answer);
    return answer;
  }

  /**
   * Where the piece on a cell can get by several hops, unless it matters which way it goes.
   * @param {Progress} now
   * @param {string | undefined} cell
   */
  async #lookAhead(now, cell) {
    /** @type {(hops: Hop[], from: string | undefined) => Hop[]} */
    const onward = (hops, from) =>
      hops.filter((hop) => hop.fromCell === from && hop.toCell && (hop.die || hop.captures.length));
    const routes = onward(now.next, cell).map((hop) => [hop]);
    for (const route of routes) {
      if (routes.length > MAX_LOOKS_AHEAD) return new Map();
      const { hops = [] } = await this.#ask([...now.hops, ...route]);
      routes.push(...onward(hops, route.at(-1)?.toCell).map((hop) => [...route, hop]));
    }
    /** @param {Hop[]} route */
    const victims = (route) => String(route.flatMap((hop) => hop.captures).sort());
    const byEnd = Map.groupBy(routes, (route) => route[route.length - 1].toCell);
    const clear = [...byEnd].filter(
      ([end, ways]) => end !== cell && new Set(ways.map(victims)).size === 1,
    );
    return new Map(clear.map(([end, ways]) => [end, ways[0]]));
  }

  /**
   * @param {Hop[]} route
   * @param {boolean} isAnimated A piece that was dragged is there already.
   */
  async #take(route, isAnimated = true) {
    const before = this.#now;
    if (!before) return;
    [this.#isBusy, this.refusal] = [true, ""];
    const hops = [...before.hops, ...route];
    const answer = await this.#ask(hops).finally(() => {
      this.#isBusy = false;
    });
    if (this.#isClosed) return;

    const { move, hops: next = [] } = answer;
    const { kind, promotion } = route[route.length - 1];
    const path = route.filter((hop) => hop.toCell);
    const part = { path, kind, promotion, captures: route.flatMap((hop) => hop.captures) };
    const stages = stagesOf(before.board, move && !before.hops.length ? move : part);
    const board = stages.at(-1)?.board ?? before.board;
    // The last checker of a game in a match leads to the next game's board.
    if (String(answer.board.score?.points) === String(board.score?.points))
      board.pips = answer.board.pips;
    this.#history.push({ hops, next, board, move });
    // A quick hand goes on while the piece is still in the air.
    [this.#selected, this.#farTargets] = [this.#jumper, new Map()];

    const { picture } = this.surface;
    picture.hurry();
    await picture.still;
    picture.play(stages);
    if (!isAnimated) picture.hurry();
    if (move && !hops.some((hop) => hop.die)) return this.#send(move);
    this.listener.changed();
    await picture.still;
    return this.#pickUp(this.#selected);
  }

  /** The cell of a piece that must jump on. */
  get #jumper() {
    const { hops = [], next = [] } = this.#now ?? {};
    const last = hops.at(-1);
    const jumpsOn = !last?.die && next.some((hop) => hop.toCell && hop.fromCell === last?.toCell);
    return jumpsOn ? last?.toCell : undefined;
  }

  /** @param {Move} move */
  #send(move) {
    if (!this.#now) return;
    this.close();
    this.listener.send(move);
  }

  #show() {
    const now = this.#now;
    if (!now) return;
    const { hops, next, board } = now;
    const direct = this.#hopsFrom(this.#selected).map((hop) => hop.toCell);
    const jumped = hops.flatMap((hop) => (hop.die ? [] : hop.captures));
    this.surface.change({
      board,
      lastMove: hops.length ? { path: hops } : this.start.lastMove,
      ghosts: jumped.map((name) => cellOf(this.start.board, name)),
      sources: next.map((hop) => hop.fromCell),
      showsSources: board.layout !== "LAYOUT_SQUARES" || next.every((hop) => hop.captures.length),
      selected: this.#selected,
      targets: [...direct, ...this.#farTargets.keys()],
    });
    this.listener.changed();
  }
}
