// The page of a hosted game, for its players and for whoever watches.

import { ButtonRow } from "./buttons.js";
import { download, fill, html, iconButton, setText } from "./dom.js";
import { HostedGame } from "./hosted.js";
import { callOff, resign } from "./leaving.js";
import { dialog, linkToShare, toast } from "./notices.js";
import { askerOf, Offers } from "./offers.js";
import { mayRematch, rematch } from "./rematch.js";
import { call, pageSignal, variantOf } from "./service.js";
import { statusOf } from "./status.js";
import { inspect } from "./steps.js";
import { noteGame, seatingOf, seatsHeld } from "./storage.js";
import { Table } from "./table.js";
import { playerName, termsOf } from "./words.js";

/** @import { Action } from "./buttons.js" */

const CLOCK_TICK = 100;
const HINT_TIME = "0.7s";

/** @type {Record<string, string>} */
const NEWS = {
  EVENT_KIND_JOINED: "has joined.",
  EVENT_KIND_DRAW_DECLINED: "declines the draw.",
  EVENT_KIND_TAKEBACK_DECLINED: "declines the takeback.",
  EVENT_KIND_TAKEBACK_ACCEPTED: "agrees to the takeback.",
};
const LAPSES = { Draw: "The offer of a draw", Takeback: "The request for a takeback" };

/** @param {string} gameId */
export async function playPage(gameId = "") {
  const hosted = await HostedGame.open(gameId);
  const start = { ...hosted.rules, position: hosted.game.startPosition };
  const [variant, { firstMoveNumber }] = await Promise.all([
    variantOf(hosted.game.variant),
    call("RulesService/InspectPosition", start),
  ]);
  return new Play(hosted, variant, Number(firstMoveNumber ?? 1)).element;
}

class Play {
  #headline = html("h2");
  #detail = html("p", { class: "muted" });
  #invitation = html("div", { class: "invitation" });
  /** The answer to a tap or to a request for a hint. */
  #remark = "";
  signal = pageSignal();

  /**
   * @param {HostedGame} hosted
   * @param {Variant} variant
   * @param {number} firstNumber
   */
  constructor(hosted, variant, firstNumber) {
    const { game, steps, rules } = hosted;
    this.hosted = hosted;
    this.variant = variant;
    this.held = seatsHeld(game.id);
    /** @param {number} seat */
    this.nameOf = (seat) => playerName(hosted.game, seat, this.held);
    const [index, near, { nameOf }] = [steps.length - 1, this.held[0] ?? 0, this];
    this.table = new Table({ variant, rules, steps, index, firstNumber, near, nameOf });
    // The server's clock does not wait for what is shown here.
    this.table.surface.picture.isBrisk = Boolean(game.clock);

    const refocus = () => this.table.surface.focus();
    this.offers = new Offers(hosted, refocus);
    this.answers = new ButtonRow("answers", refocus);
    this.actions = new ButtonRow("actions", refocus);
    const words = html("div", { role: "status" }, this.#headline, this.#detail);
    const parts = [words, this.offers.element, this.#invitation, this.answers.element];
    this.element = this.table.layOut({
      subtitle: termsOf(game, variant).join(" · "),
      tools: [
        iconButton("link", "Link for watchers", () => this.#share()),
        iconButton("download", "Download the record", () => this.#download()),
      ],
      above: [html("div", { class: "status" }, ...parts)],
      below: [this.actions.element],
    });

    const timer = setInterval(() => this.#showClocks(), CLOCK_TICK);
    this.signal.addEventListener("abort", () => clearInterval(timer));
    this.table.onsettled = () => this.#settle();
    this.table.onchange = () => this.#show();
    this.table.onidletap = () => this.#explainIdleTap();
    hosted.addEventListener("change", () => this.#update());
    this.#update();
    hosted.follow((event, before) => this.#tell(event, before));
  }

  get #game() {
    return this.hosted.game;
  }

  /** The seat for which the buttons act: at a shared screen, the one to move. */
  get #seat() {
    const { seat } = this.#game;
    return seat !== undefined && this.held.includes(seat) ? seat : this.held[0];
  }

  #update() {
    noteGame(this.#game, { isRemoved: false });
    this.#label();
    this.table.setSteps(this.hosted.steps);
    this.#show();
  }

  /**
   * @param {GameEvent} event
   * @param {Game} before
   */
  #tell({ kind, seat }, before) {
    if (seat !== undefined && !this.held.includes(seat) && kind in NEWS) {
      toast(`${this.nameOf(seat)} ${NEWS[kind]}`);
    }
    for (const [topic, words] of Object.entries(LAPSES)) {
      const isGone =
        askerOf(before, topic) !== undefined && askerOf(this.#game, topic) === undefined;
      const isAnswered = kind.startsWith(`EVENT_KIND_${topic.toUpperCase()}`);
      if (isGone && !isAnswered && !this.#game.outcome) toast(`${words} has lapsed.`);
    }
  }

  /** Asks what events leave out of the new moves: how people write them, and any grand slam. */
  #label() {
    const { steps, rules } = this.hosted;
    const first = steps.findIndex((step) => step.move && !step.label);
    const isSown = this.#game.board.layout === "LAYOUT_PITS";
    if (first < 0 || (this.variant.notations.length === 1 && !isSown)) return;
    const unlabelled = steps.slice(first);
    const labelled = call("RulesService/InspectPosition", {
      ...rules,
      position: steps[first - 1].position,
      moves: unlabelled.map((step) => step.move?.text),
      notation: this.variant.notations.at(-1),
      includeSteps: true,
    }).then((reply) => {
      reply.steps.slice(1).forEach(({ move, grandSlam }, index) => {
        Object.assign(unlabelled[index], { label: move?.text, grandSlam });
      });
      this.table.relist();
      this.#show();
    });
    for (const step of unlabelled) step.labelled = labelled;
  }

  /** Lets the seat to move make its move, if it is ours and its position is shown. */
  #settle() {
    const [{ table, hosted }, { seat, outcome }] = [this, this.#game];
    if (outcome || hosted.problem) table.isAhead = false;
    const isOurs = seat !== undefined && seat === this.#seat && !hosted.problem;
    const mayMove = isOurs && table.isUpToDate;
    if (table.isAhead || (mayMove && table.draft)) return;
    this.#remark = "";
    table.redraw();
    if (mayMove) table.beginMove((move) => hosted.move(this.#seat, move));
  }

  #explainIdleTap() {
    if (!this.held.length || !this.table.isFollowing) return;
    this.#remark = "It is not your turn.";
    this.#show();
  }

  #show() {
    const [game, { hosted, table, held }] = [this.#game, this];
    if (table.playing || table.isAhead) this.#remark = "";
    const { headline, detail, isResult = false } = statusOf(hosted, table, held, this.#remark);
    setText(this.#headline, headline);
    setText(this.#detail, detail);
    this.#headline.classList.toggle("result", isResult);
    if (!this.signal.aborted) document.title = `${headline} · ${this.variant.title} · boardhouse`;
    const invitation = hosted.isWaiting && seatingOf(game.id)?.invitation;
    if (!invitation) fill(this.#invitation);
    else if (!this.#invitation.firstChild) {
      fill(this.#invitation, linkToShare("Invitation link", `#/join/${game.id}/${invitation}`));
    }
    this.offers.show(hosted.problem ? [] : held, this.nameOf);
    this.answers.set(isResult ? this.#waysOn() : this.#answers());
    this.actions.set(this.#actions());
    table.showPlayers();
    this.#showClocks();
  }

  #showClocks() {
    for (const bar of this.table.bars) {
      bar.showTime(this.hosted.timeLeft(bar.seat), bar.seat === this.#game.seat);
    }
  }

  /** @returns {(Action | false)[]} */
  #waysOn() {
    const game = this.#game;
    const isRepeatable = mayRematch(game);
    return [
      isRepeatable && { label: "Rematch", primary: true, run: () => rematch(game) },
      { label: "New game", primary: !isRepeatable, run: () => location.assign("#/") },
      { label: "Study", name: "Study the game", run: () => location.assign(`#/study/${game.id}`) },
    ];
  }

  /** @returns {(Action | false)[]} */
  #answers() {
    const { hosted, table } = this;
    if (!table.isFollowing) {
      return [{ label: "Back to the game", run: () => table.goTo(table.steps.length) }];
    }
    const mayClaim = Boolean(this.#game.claimableDraw) && this.held.length > 0 && !hosted.problem;
    const claim = () => hosted.act("ClaimDraw", this.#seat);
    return [
      mayClaim && table.isUpToDate && { label: "Claim the draw", decisive: true, run: claim },
    ];
  }

  /** @returns {Action[]} */
  #actions() {
    const [game, seat, { hosted, held, table }] = [this.#game, this.#seat, this];
    if (game.outcome || !held.length) return [];
    const { bot, botLevel } = game.players[1 - seat];
    const isAgainstBot = Boolean(bot || botLevel);
    const lastMover = hosted.steps.findLast((step) => step.move && held.includes(step.seat ?? 0));
    const retractor = lastMover?.seat ?? seat;
    /** @type {(Action | false)[]} */
    const actions = [
      isAgainstBot && {
        label: "Hint",
        icon: "hint",
        disabled: !table.draft,
        run: () => this.#askForHint(),
      },
      // A roll cannot be taken back, and a bot rolls at once.
      !game.forbidTakebacks &&
        !(isAgainstBot && game.diceSecretHash) && {
          label: "Take back",
          icon: "undo",
          disabled: !hosted.mayTakeBack(retractor) || !table.isFollowing || table.isAhead,
          run: () => hosted.act("OfferTakeback", retractor),
        },
      !!this.variant.hasDraws &&
        !isAgainstBot && {
          label: "Offer draw",
          icon: "draw",
          disabled: !hosted.mayOfferDraw(seat) || table.isAhead,
          run: () => hosted.act("OfferDraw", seat),
        },
      hosted.mayAbort
        ? { label: "Call off", icon: "close", run: () => callOff(hosted, seat) }
        : { label: "Resign", icon: "flag", run: () => resign(hosted, seat) },
    ];
    // They would act on a later game of the match than the one in view.
    const isOtherGame = table.steps.slice(table.index).some((step) => step.finishedGame);
    const areOff = isOtherGame || Boolean(hosted.problem);
    return actions.flatMap((it) => (it ? { ...it, disabled: it.disabled || areOff } : []));
  }

  async #askForHint() {
    const { draft, rules, steps, index } = this.table;
    const { query } = await inspect(rules, steps, index);
    const request = { ...query, notation: this.variant.notations.at(-1), time: HINT_TIME };
    const [advice] = (await call("RulesService/AnalysePosition", request)).lines[0].moves;
    if (draft !== this.table.draft) return;
    this.#remark = `The engine would play ${advice.text}.`;
    await draft?.advise(advice);
    this.#show();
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
