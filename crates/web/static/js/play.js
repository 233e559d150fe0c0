// The page of a hosted game, for its players and for whoever watches.

import { ButtonRow, download, fill, html, iconButton, setText } from "./dom.js";
import { Draft } from "./draft.js";
import { HostedGame } from "./hosted.js";
import { dialog, linkToShare, toast } from "./notices.js";
import { call, pageSignal, variantOf } from "./service.js";
import { seatingOf, seatsHeld } from "./storage.js";
import { Table } from "./table.js";
import { clockName, diceWords, playerName, reasonWords, resultWords, sideName } from "./words.js";

/** @import { Action } from "./dom.js" */

const CLOCK_TICK = 100;
const HINT_TIME = "0.7s";

/** @type {Record<string, string>} */
const NEWS = {
  EVENT_KIND_JOINED: "has joined.",
  EVENT_KIND_DRAW_DECLINED: "declines the draw.",
  EVENT_KIND_TAKEBACK_DECLINED: "declines the takeback.",
  EVENT_KIND_TAKEBACK_ACCEPTED: "agrees to the takeback.",
};

/** @param {string} gameId */
export async function playPage(gameId = "") {
  const hosted = await HostedGame.open(gameId);
  return new Play(hosted, await variantOf(hosted.game.variant)).element;
}

class Play {
  #headline = html("h2");
  #detail = html("p", { class: "muted" });
  #invitation = html("div");
  /** @type {Draft | undefined} */
  #draft;
  /** @type {Step | undefined} The step in which a move has been sent. */
  #sentFrom;
  #hint = "";

  /**
   * @param {HostedGame} hosted
   * @param {Variant} variant
   */
  constructor(hosted, variant) {
    const { game, steps } = hosted;
    this.hosted = hosted;
    this.variant = variant;
    this.held = seatsHeld(game.id);
    this.rules = { variant: game.variant, options: game.options };
    this.table = new Table({
      variant,
      rules: this.rules,
      steps,
      index: steps.length - 1,
      near: this.held[0] ?? 0,
      nameOf: (seat) => playerName(hosted.game, seat, this.held),
    });
    this.table.onsettled = () => this.#settle();

    const refocus = () => this.table.surface.focus();
    this.prompts = new ButtonRow("prompts", refocus);
    this.answers = new ButtonRow("answers", refocus);
    this.actions = new ButtonRow("actions", refocus);
    const words = html("div", { role: "status" }, this.#headline, this.#detail);
    const length = Number(game.options.match_length ?? 0);
    this.element = this.table.layOut({
      subtitle: clockName(game.timeControl) + (length ? ` · Match to ${length}` : ""),
      tools: [
        iconButton("link", "Link for watchers", () => this.#share()),
        iconButton("download", "Download the record", () => this.#download()),
      ],
      above: [html("div", { class: "status" }, words, this.#invitation, this.answers.element)],
      below: [this.actions.element],
      prompts: this.prompts.element,
    });

    const signal = pageSignal();
    const timer = setInterval(() => this.#showClocks(), CLOCK_TICK);
    signal.addEventListener("abort", () => clearInterval(timer));
    /** @param {KeyboardEvent} event */
    const undo = (event) =>
      event.key === "Escape" && !document.querySelector("dialog") && this.#draft?.undo();
    document.addEventListener("keydown", undo, { signal });
    this.#settle();
    this.#label();
    hosted.follow((event) => this.#hear(event));
  }

  get #game() {
    return this.hosted.game;
  }

  /** The seat for which the buttons act: at a shared screen, the one to move. */
  get #seat() {
    const { seat } = this.#game;
    return seat !== undefined && this.held.includes(seat) ? seat : this.held[0];
  }

  get #isOurTurn() {
    return this.#game.seat !== undefined && this.#game.seat === this.#seat;
  }

  /** @param {number} seat */
  #name(seat) {
    return playerName(this.#game, seat, this.held);
  }

  /** @param {GameEvent} event */
  #hear({ kind, seat }) {
    if (seat !== undefined && !this.held.includes(seat) && kind in NEWS) {
      toast(`${this.#name(seat)} ${NEWS[kind]}`);
    }
    this.table.setSteps(this.hosted.steps);
    this.#label();
  }

  /** Asks how people write the new moves, where that is not how events have them. */
  async #label() {
    const { steps } = this.hosted;
    const first = steps.findIndex((step) => step.move && !step.label);
    if (first < 0 || this.variant.notations.length === 1) return;
    const reply = await call("RulesService/InspectPosition", {
      ...this.rules,
      position: steps[first - 1].position,
      moves: steps.slice(first).map((step) => step.move?.text),
      notation: this.variant.notations.at(-1),
      includeSteps: true,
    });
    reply.steps.slice(1).forEach(({ move }, index) => {
      steps[first + index].label = move?.text;
    });
    this.table.relist();
  }

  /** Lets the seat to move make its move, if it is ours and its position is shown. */
  #settle() {
    const { table } = this;
    const mayMove = this.#isOurTurn && table.isUpToDate && this.#sentFrom !== table.shown;
    const isMoving = this.#draft && table.surface.hand === this.#draft;
    if (!mayMove || !isMoving) {
      this.#draft?.close();
      this.#draft = undefined;
      this.#hint = "";
      if (!table.isAhead || this.#game.outcome) table.redraw();
    }
    if (mayMove && !isMoving) {
      const position = { ...this.rules, position: table.shown.position };
      const listener = { changed: () => this.#show(), send: this.#send.bind(this) };
      this.#draft = new Draft(table.surface, position, listener);
    }
    this.#show();
  }

  /** @param {Move} move */
  async #send(move) {
    const { table } = this;
    [this.#sentFrom, table.isAhead] = [table.shown, true];
    table.surface.change({ sources: [], targets: [], selected: undefined });
    this.#show();
    try {
      const fields = { move: move.text, expectedMoveCount: this.#game.moveCount };
      await this.hosted.act("MakeMove", this.#seat, fields);
    } catch (error) {
      [this.#sentFrom, table.isAhead] = [undefined, false];
      await table.surface.picture.still;
      if (this.element.isConnected) this.#settle();
      throw error;
    }
  }

  #show() {
    const game = this.#game;
    const [headline, detail] = this.#statusWords();
    setText(this.#headline, headline);
    setText(this.#detail, detail);
    this.#headline.classList.toggle("result", Boolean(game.outcome));
    document.title = `${headline} · ${this.variant.title} · boardhouse`;
    const invitation = this.#isWaiting && seatingOf(game.id)?.invitation;
    if (!invitation) fill(this.#invitation);
    else if (!this.#invitation.firstChild) {
      fill(this.#invitation, linkToShare("Invitation link", `#/join/${game.id}/${invitation}`));
    }
    this.prompts.set(this.#draft?.actions ?? []);
    this.answers.set(this.#answers());
    this.actions.set(this.#actions());
    this.table.showPlayers();
    this.#showClocks();
  }

  #showClocks() {
    for (const bar of this.table.bars) {
      bar.showTime(this.hosted.timeLeft(bar.seat), bar.seat === this.#game.seat);
    }
  }

  get #isWaiting() {
    return !this.#game.outcome && this.#game.seat === undefined;
  }

  /** The other seat's offer, if a seat of ours is to answer it. */
  get #question() {
    const { drawOffer, takebackOffer, outcome } = this.#game;
    const [topic, asker] =
      takebackOffer === undefined ? ["Draw", drawOffer] : ["Takeback", takebackOffer];
    if (outcome || asker === undefined || !this.held.includes(1 - asker)) return undefined;
    return { topic, asker };
  }

  /** @returns {[headline: string, detail: string]} */
  #statusWords() {
    const { board, outcome, seat = 0, drawOffer, takebackOffer } = this.#game;
    const question = this.#question;
    if (outcome) return [resultWords(board, outcome, this.held), reasonWords(board, outcome)];
    if (this.#isWaiting) {
      const advice = "Send this link to your friend. The game begins when they join.";
      return ["Waiting for an opponent", this.held.length ? advice : ""];
    }
    const isOnlyOurs = this.#isOurTurn && this.held.length === 1;
    const headline = isOnlyOurs ? "Your move" : `${sideName(board, seat)} to move`;
    const details = [
      question?.topic === "Draw" && `${this.#name(question.asker)} offers a draw.`,
      question?.topic === "Takeback" && `${this.#name(question.asker)} asks to take back a move.`,
      !this.table.isFollowing && "You are looking at an earlier position.",
      board.cube?.offered &&
        `${sideName(board, 1 - seat)} doubles the stake to ${2 * board.cube.value}.`,
      board.dice.length > 0 && `The roll is ${diceWords(board.dice)}.`,
      board.checkCell && "Check!",
      this.#draft?.advice,
      this.#hint,
      !question && drawOffer !== undefined && "A draw is on offer.",
      !question && takebackOffer !== undefined && "A takeback has been asked for.",
      !this.held.length && "You are watching.",
    ];
    return [headline, details.filter(Boolean).join(" ")];
  }

  /** @returns {(Action | false)[]} */
  #answers() {
    const { hosted, table } = this;
    const { id, outcome, claimableDraw } = this.#game;
    if (outcome) {
      return [
        { label: "New game", primary: true, run: () => location.assign("#/") },
        { label: "Study the game", run: () => location.assign(`#/study/${id}`) },
      ];
    }
    const { topic, asker = 0 } = this.#question ?? {};
    return [
      !!topic && {
        label: "Accept",
        primary: true,
        run: () => hosted.act(`Accept${topic}`, 1 - asker),
      },
      !!topic && { label: "Decline", run: () => hosted.act(`Decline${topic}`, 1 - asker) },
      !!claimableDraw &&
        this.held.length > 0 && {
          label: "Claim the draw",
          run: () => hosted.act("ClaimDraw", this.#seat),
        },
      !table.isFollowing && {
        label: "Back to the game",
        run: () => table.goTo(table.steps.length),
      },
    ];
  }

  /** @returns {(Action | false)[]} */
  #actions() {
    const [game, seat, { hosted, held }] = [this.#game, this.#seat, this];
    if (game.outcome || !held.length) return [];
    const { bot, botLevel } = game.players[1 - seat];
    const isAgainstBot = Boolean(bot || botLevel);
    const lastMover = hosted.steps.findLast(
      (step) => step.move && held.includes(step.seat ?? 0),
    )?.seat;
    const movers = new Set(hosted.steps.filter((step) => step.move).map((step) => step.seat));
    const mayAbort = movers.size < 2 && !game.board.score?.points.some(Boolean);
    return [
      isAgainstBot && {
        label: "Hint",
        icon: "hint",
        disabled: !this.#draft,
        run: () => this.#askForHint(),
      },
      // A roll cannot be taken back, and a bot rolls at once.
      !game.forbidTakebacks &&
        !(isAgainstBot && game.diceSecretHash) && {
          label: "Take back",
          icon: "undo",
          disabled: lastMover === undefined || game.takebackOffer !== undefined,
          run: () => hosted.act("OfferTakeback", lastMover ?? seat),
        },
      !!this.variant.hasDraws &&
        !isAgainstBot && {
          label: "Offer draw",
          icon: "draw",
          disabled: this.#isWaiting || game.drawOffer !== undefined,
          run: () => hosted.act("OfferDraw", seat),
        },
      mayAbort
        ? { label: "Call off", icon: "close", run: () => hosted.act("AbortGame", seat) }
        : { label: "Resign", icon: "flag", run: () => this.#resign(seat) },
    ];
  }

  async #askForHint() {
    const draft = this.#draft;
    const [position, notation] = [this.#game.position, this.variant.notations.at(-1)];
    const request = { ...this.rules, position, notation, time: HINT_TIME };
    const [advice] = (await call("RulesService/AnalysePosition", request)).lines[0].moves;
    if (draft !== this.#draft) return;
    this.#hint = `The engine would play ${advice.text}.`;
    this.table.surface.change({ advice });
    this.#show();
  }

  /** @param {number} seat */
  async #resign(seat) {
    const { board, valuesAtRisk = [] } = this.#game;
    const value = valuesAtRisk[seat];
    const stake = value * (board.cube?.value ?? 1);
    const cost =
      stake > 1 ? `Giving up this game now costs ${stake} points.` : "This cannot be undone.";
    const choice = await dialog(
      `Resign as ${sideName(board, seat)}?`,
      html("p", {}, cost),
      html(
        "div",
        { class: "answers" },
        html("button", { value: "" }, "Play on"),
        board.score && html("button", { value: "game" }, "Resign this game"),
        html(
          "button",
          { value: "all", class: "primary" },
          board.score ? "Resign the match" : "Resign",
        ),
      ),
    );
    if (choice) await this.hosted.act("Resign", seat, choice === "game" ? { value } : {});
  }

  #share() {
    const note = html(
      "p",
      {},
      "Anyone with this link can watch the game. It does not let them move.",
    );
    return dialog("Link for watchers", note, linkToShare("Link", `#/game/${this.#game.id}`));
  }

  async #download() {
    const { id, variant } = this.#game;
    download(`${variant}-${id}`, await call("GameService/ExportGame", { gameId: id }));
  }
}
