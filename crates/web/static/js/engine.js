// What a bot thinks of a game: its lines in the position shown, and a graph of the value.

import { fill, html, svg } from "./dom.js";
import { call, Refusal } from "./service.js";
import { errorWords, sideName } from "./words.js";

/** @import { Table } from "./table.js" */

const DEEP = { lines: 3, time: "0.8s" };
const QUICK = { lines: 1, time: "0.05s" };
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
      table.goTo(Math.round((offsetX / graph.clientWidth) * (table.steps.length - 1)));
    const heading = html("h2", { class: "label" }, `Values for ${side}`);
    const head = html("div", { class: "with-button" }, heading, bots.length > 1 && this.bot);
    this.element = html("div", { class: "engine" }, head, graph, this.#lines);
    this.#analyseAll();
  }

  /**
   * Gives the refusal where there is nothing to analyse, or the bot cannot do it.
   * @param {Step} step
   * @param {object} effort
   * @param {AbortSignal} signal
   * @returns {Promise<Analysis | Refusal>}
   */
  #analyse({ position }, effort, signal) {
    const { rules, variant } = this.table;
    const request = {
      ...rules,
      ...effort,
      position,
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
    const { shown, surface } = this.table;
    this.#drawGraph();
    fill(this.#lines, html("li", { class: "muted" }, "Thinking…"));
    const analysis = await this.#analyse(shown, DEEP, this.#deepSearch.signal);
    if (analysis instanceof Refusal) {
      const isIdle = analysis.code === "failed_precondition";
      const words = isIdle ? "There is no move to make here." : errorWords(analysis);
      return fill(this.#lines, html("li", { class: "muted" }, words));
    }
    fill(this.#lines, ...analysis.lines.map((line) => lineItem(analysis, line)));
    await surface.picture.still;
    if (shown === this.table.shown) surface.change({ advice: analysis.lines[0].moves[0] });
  }

  async #analyseAll() {
    this.#survey.abort();
    this.#survey = new AbortController();
    const [{ steps }, { signal }] = [this.table, this.#survey];
    this.#gains = [];
    for (const step of steps) {
      const analysis = await this.#analyse(step, QUICK, signal);
      const final = step === steps.at(-1) ? this.outcome?.returns[0] : undefined;
      this.#gains.push(analysis instanceof Refusal ? final : gain(analysis, analysis.lines[0]));
      this.#drawGraph();
    }
  }

  #drawGraph() {
    const { steps, index } = this.table;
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
function lineItem(analysis, line) {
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
  return html("li", {}, html("span", { class: "worth" }, worth), moves);
}
