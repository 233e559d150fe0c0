// What a bot thinks of a game: its lines in the position shown, its mistakes, and a graph of
// the value.

import { fill, html, svg } from "./dom.js";
import { call, Refusal } from "./service.js";
import { viewOf } from "./steps.js";
import { errorWords, reasonWords, resultWords, sideName } from "./words.js";

/** @import { Table } from "./table.js" */

const DEEP = { lines: 3, time: "0.8s" };
/** By nodes, so that a quiet server does not spend all the time. */
const QUICK = { lines: 1, nodes: 50_000, time: "1s" };
/** A quick search finds faults that are none, so each gets a second look. */
const CAREFUL = { lines: 1, nodes: 500_000, time: "2s" };
const MOVES_SHOWN = 8;
const [WIDTH, HEIGHT] = [300, 70];

/**
 * What seat 0 can expect of a line, in the points of a result.
 * @param {Analysis} analysis
 * @param {Line} line
 */
function gain({ seat, maxReturn }, { value }) {
  return (seat ? -value : value) * maxReturn;
}

export class Engine {
  #lines = html("ol", { class: "lines", "aria-label": "The engine's lines" });
  #area = svg("path", { class: "area" });
  #cursor = svg("path", { class: "cursor" });
  /** @type {(number | undefined)[]} By step, seat 0's gain. */
  #gains = [];
  #deepSearch = new AbortController();
  #survey = new AbortController();
  /** Called when a move has been judged. */
  onchange = () => {};
  /** @type {(move: Move) => void} Called with the first move of a line that is picked. */
  onchoice = () => {};

  /**
   * @param {Table} table
   * @param {string[]} bots
   * @param {Outcome | undefined} outcome
   */
  constructor(table, bots, outcome) {
    this.table = table;
    this.outcome = outcome;
    const options = bots.map((name) => html("option", { selected: name === "engine" }, name));
    const change = () => Promise.all([this.analyseShown(), this.#analyseAll()]);
    this.bot = html("select", { "aria-label": "The bot that analyses", change }, ...options);
    const side = sideName(table.surface.picture.scene.board, 0);
    const graph = svg(
      "svg",
      {
        class: "graph",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `A graph of the value for ${side} through the game`,
      },
      this.#area,
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      this.#cursor,
    );
    graph.onclick = ({ offsetX }) =>
      table.show(table.main[Math.round((offsetX / graph.clientWidth) * (table.main.length - 1))]);
    const heading = html("h2", { class: "label" }, `Values for ${side}`);
    const head = html("div", { class: "with-button" }, heading, bots.length > 1 && this.bot);
    this.element = html("div", { class: "engine" }, head, graph, this.#lines);
    this.#analyseAll();
  }

  /**
   * How the game is over at a step, if it is: by the rules, or by the draw that was claimed there.
   * @param {Step} step
   */
  #endAt(step) {
    const { outcome, claimableDraw } = step.view ?? {};
    const isDrawnHere = step === this.table.main.at(-1) && this.outcome?.returns[0] === 0;
    return (
      outcome ??
      (isDrawnHere && claimableDraw ? { returns: [0, 0], reason: claimableDraw } : undefined)
    );
  }

  /**
   * Gives nothing where no move is to be made, and the refusal where the bot cannot analyse.
   * @param {Step[]} line
   * @param {number} index
   * @param {object} fields
   * @param {AbortSignal} signal
   * @returns {Promise<Analysis | Refusal | undefined>}
   */
  async #analyse(line, index, fields, signal) {
    const { rules, variant } = this.table;
    const { seat, query } = await viewOf(rules, line, index);
    signal.throwIfAborted();
    if (seat === undefined || this.#endAt(line[index])) return undefined;
    const request = {
      ...query,
      ...fields,
      bot: this.bot.value,
      notation: variant.notations.at(-1),
    };
    return call("RulesService/AnalysePosition", request, signal).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
  }

  async analyseShown() {
    this.#deepSearch.abort();
    this.#deepSearch = new AbortController();
    const { shown, steps, index, board, draft } = this.table;
    /** @param {string} words */
    const say = (words) => fill(this.#lines, html("li", { class: "muted" }, words));
    this.#drawGraph();
    say("Thinking…");
    const analysis = await this.#analyse(steps, index, DEEP, this.#deepSearch.signal);
    const end = this.#endAt(shown);
    if (end) return say(`${resultWords(board, end)}. ${reasonWords(board, end, shown.seat)}`);
    if (!analysis) return say("There is no move to make here.");
    if (analysis instanceof Refusal) return say(errorWords(analysis));
    /** @param {Line} line */
    const item = (line) => {
      const click = () => shown === this.table.shown && this.onchoice(line.moves[0]);
      return html(
        "li",
        {},
        html("button", { type: "button", click }, ...lineWords(analysis, line)),
      );
    };
    fill(this.#lines, ...analysis.lines.map(item));
    await draft?.advise(analysis.lines[0].moves[0]);
  }

  /**
   * Has the move that follows a step judged, and gives seat 0's gain at that step.
   * @param {Step[]} line
   * @param {number} index
   */
  async judge(line, index) {
    const [step, next] = [line[index], line.at(index + 1)];
    const played = next?.move?.kind === "MOVE_KIND_PASS" ? undefined : next?.move?.text;
    const { signal } = this.#survey;
    /** @param {object} effort */
    const look = async (effort) => {
      const analysis = await this.#analyse(line, index, { ...effort, played }, signal);
      return analysis instanceof Refusal ? undefined : analysis;
    };
    const glance = await look(QUICK);
    const found = glance?.judgement?.mark ? await look(CAREFUL) : glance;
    const mark = found?.judgement?.mark;
    if (next && (mark || next.mistake)) {
      next.mistake = mark ? { mark, better: found.lines[0].moves[0] } : undefined;
      this.table.relist();
      this.onchange();
    }
    if (found) return gain(found, found.lines[0]);
    return (this.#endAt(step) ?? (next ? undefined : this.outcome))?.returns[0];
  }

  async #analyseAll() {
    this.#survey.abort();
    this.#survey = new AbortController();
    const [{ main }, gains] = [this.table, /** @type {(number | undefined)[]} */ ([])];
    this.#gains = gains;
    const { signal } = this.#survey;
    for (let index = 0; index < main.length && !signal.aborted; index++) {
      gains.push(await this.judge(main, index));
      this.#drawGraph();
    }
  }

  #drawGraph() {
    const { main: steps, index: shown } = this.table;
    const index = this.table.steps.slice(0, shown + 1).findLastIndex((step) => !step.variation);
    const most = Math.max(1, ...this.#gains.map((gain = 0) => Math.abs(gain)));
    /** @param {number} step */
    const x = (step) => (WIDTH * step) / Math.max(1, steps.length - 1);
    const points = this.#gains.flatMap((gain, step) =>
      gain === undefined ? [] : `L${x(step)} ${(HEIGHT / 2) * (1 - (0.94 * gain) / most)}`,
    );
    this.#area.setAttribute("d", `M0 ${HEIGHT / 2}${points.join("")}V${HEIGHT / 2}z`);
    this.#cursor.setAttribute("d", `M${x(index)} 0V${HEIGHT}`);
  }
}

/**
 * @param {Analysis} analysis
 * @param {Line} line
 */
function lineWords(analysis, line) {
  const expected = gain(analysis, line);
  const number = line.score === undefined ? expected : line.score * (analysis.seat ? -1 : 1);
  const worth = line.proven
    ? ["Loss", "Draw", "Win"][Math.sign(expected) + 1]
    : number.toLocaleString("en", {
        signDisplay: "exceptZero",
        minimumFractionDigits: 2,
        maximumFractionDigits: 2,
      });
  const [first, ...rest] = line.moves.slice(0, MOVES_SHOWN).map((move) => move.text);
  const moves = html(
    "span",
    { class: "line" },
    html("b", {}, first),
    ...rest.map((text) => html("span", {}, ` ${text}`)),
  );
  return [html("span", { class: "worth" }, worth), moves];
}
