// The page on which a record is studied.

import { ButtonRow } from "./buttons.js";
import { download, html, iconButton, setText } from "./dom.js";
import { Engine } from "./engine.js";
import { gameIndex } from "./game-index.js";
import { MISTAKES } from "./move-list.js";
import { newsOf } from "./news.js";
import { openPage } from "./open.js";
import { call, Refusal, toBase64, variantOf } from "./service.js";
import { branch, lineThrough, viewOf, withEnding } from "./steps.js";
import { recall, seatsHeld } from "./storage.js";
import { Table } from "./table.js";
import { errorWords, reasonWords, resultWords, sideName } from "./words.js";

/**
 * @param {string} source A game's id, or "file" for the one that this tab has opened.
 * @param {string} [number] Which of the file's games, from 1. Without it they are listed.
 */
export async function studyPage(source = "file", number = undefined) {
  const isFile = source === "file";
  const request = isFile ? recall("record", "sessionStorage") : await exported(source);
  if (!request) return openPage();
  if (isFile && !number) return gameIndex(await call("RulesService/ListRecords", request));
  const index = Math.max(1, Number.parseInt(number ?? "", 10) || 1) - 1;
  const reading = call("RulesService/ReadRecord", { ...request, index, includeVariations: true });
  const record = await reading.catch((error) => {
    if (isFile && error instanceof Refusal) return error;
    throw error;
  });
  if (record instanceof Refusal) {
    return html(
      "section",
      { class: "card narrow" },
      html("h1", {}, `Game ${index + 1} cannot be read`),
      html("p", { class: "problem" }, errorWords(record)),
      html("div", { class: "answers" }, ...neighbours(index, true)),
    );
  }

  const { outcome, tags = {}, players } = record;
  const [rules, steps] = [{ variant: record.variant, options: record.options }, treeOf(record)];
  const [variant, { board, firstMoveNumber }, { bots = [] }] = await Promise.all([
    variantOf(record.variant),
    call("RulesService/InspectPosition", { ...rules, position: steps[0].position }),
    call("RulesService/ListBots", rules),
    viewOf(rules, steps, 0),
  ]);
  /** @param {number} seat */
  const nameOf = (seat) => players[seat] || sideName(board, seat);
  const [[near = 0], firstNumber] = [seatsHeld(source), Number(firstMoveNumber ?? 1)];
  const table = new Table({ variant, rules, steps, index: 0, firstNumber, near, nameOf });
  const names = bots.map(({ name }) => name);
  const study = new Study(table, new Engine(table, names, outcome));

  const last = steps[steps.length - 1];
  const lastBoard = (await viewOf(rules, steps, steps.length - 1)).board;
  const ending =
    outcome && `${resultWords(board, outcome)}. ${reasonWords(lastBoard, outcome, last.seat)}`;
  const result = html("button", { type: "button", click: () => table.show(last) }, ending);
  document.title = `${nameOf(0)} – ${nameOf(1)} · boardhouse`;
  return table.layOut({
    subtitle: [tags.Event, tags.Date].filter((tag) => tag && !tag.startsWith("?")).join(" · "),
    tools: [iconButton("download", "Download the record", () => download(variant.id, record))],
    above: [study.engine.element, study.notes],
    below: [
      html("p", { class: "ending" }, ending && result),
      html("div", { class: "actions" }, ...neighbours(index, record.hasNext)),
    ],
  });
}

/** @param {string} gameId */
async function exported(gameId) {
  const { text } = await call("GameService/ExportGame", { gameId });
  return { content: toBase64(new TextEncoder().encode(text)) };
}

/**
 * Links to the file's other games.
 * @param {number} index
 * @param {boolean | undefined} hasNext
 */
function neighbours(index, hasNext) {
  /** @type {(label: string, path: string) => HTMLElement} */
  const link = (label, path) => html("a", { class: "button", href: `#/study/file${path}` }, label);
  return [
    index > 0 && link("Previous game", `/${index}`),
    (index > 0 || hasNext) && link("All games", ""),
    hasNext && link("Next game", `/${index + 2}`),
  ];
}

/**
 * The main line, with the variations hung from its steps.
 * @param {GameRecord} record
 */
function treeOf({ steps, variations = [] }) {
  for (const { parent, afterStep = 0, steps: own } of variations) {
    const [start, first] = own;
    const above = parent === undefined ? steps : variations[parent].steps;
    // A variation's first step only repeats its fork.
    own[0] = above[afterStep];
    first.comment = [start.comment, first.comment].filter(Boolean).join(" ");
    branch(own[0], own.slice(1));
  }
  return steps.flatMap(withEnding);
}

/** @param {{roll: {dice: number[]}, probability: number}[]} rolls */
function randomRoll(rolls) {
  let left = Math.random();
  const isDrawn = (/** @type {typeof rolls[0]} */ { probability }) => {
    left -= probability;
    return left < 0;
  };
  return (rolls.find(isDrawn) ?? rolls[0]).roll;
}

/** Says what there is to say of the step shown, and lets a person try other moves from it. */
class Study {
  #words = html("p");
  #comment = html("p", { class: "comment" });
  #ways = new ButtonRow("answers", () => this.table.surface.focus());
  notes = html(
    "div",
    { class: "notes", tabindex: 0 },
    html("div", { role: "status" }, this.#words, this.#comment),
    this.#ways.element,
  );

  /**
   * @param {Table} table
   * @param {Engine} engine
   */
  constructor(table, engine) {
    this.table = table;
    this.engine = engine;
    engine.onchange = () => this.#show();
    engine.onchoice = (move) => this.#explore(table.shown, move);
    table.onchange = () => this.#show();
    table.onsettled = () => {
      const { shown, view } = table;
      table.redraw();
      if (view.seat !== undefined) table.beginMove((move) => this.#explore(shown, move));
      engine.analyseShown();
    };
    table.onsettled();
  }

  #show() {
    const { table } = this;
    const { shown, steps, index, draft } = table;
    if (index < 0) return;
    const { mistake, variation, move, comment = "" } = shown;
    const isFresh = index === 0 && !comment && !draft?.advice;
    const words = [
      draft?.refusal || draft?.advice,
      newsOf(table.board, steps, index),
      mistake && `${move?.text} is ${MISTAKES[mistake.mark]}.`,
      isFresh && !draft?.refusal && "Step through the game, or try a move on the board.",
    ];
    setText(this.#words, words.filter(Boolean).join(" "));
    // Commands such as [%clk 0:03:00] are meant for programs.
    setText(this.#comment, comment.replace(/\[%[^\]]*\]/g, "").trim());
    this.#ways.set([
      mistake && {
        label: `Better is ${mistake.better.text}`,
        run: () => this.#explore(steps[index - 1], mistake.better),
      },
      variation && {
        label: "Back to the game",
        run: () => table.goTo(steps.findLastIndex((step) => !step.variation)),
      },
    ]);
  }

  /**
   * Goes on from a step with a move, which becomes a variation unless it is there already.
   * @param {Step} fork
   * @param {Move} move
   */
  async #explore(fork, { text }) {
    const { table } = this;
    const notation = table.variant.notations.at(-1);
    const request = { ...table.rules, position: fork.position, moves: [text], notation };
    /** @param {object[]} rolls */
    const play = (rolls) =>
      call("RulesService/InspectPosition", { ...request, rolls, includeSteps: true });
    const { steps, possibleRolls } = await play([]);
    const [, made] = possibleRolls ? (await play([randomRoll(possibleRolls)])).steps : steps;
    const line = lineThrough(table.main, fork);
    const known = [line[line.indexOf(fork) + 1], ...(fork.branches ?? []).map((it) => it.steps[0])];
    const same = known.find(
      (it) => it?.move?.text === made.move?.text || it?.position === made.position,
    );
    if (!same) branch(fork, [made]);
    table.relist();
    table.show(same ?? made);
    if (!same) await this.engine.judge(lineThrough(table.main, made), line.indexOf(fork));
  }
}
