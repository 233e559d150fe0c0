// The page on which a record is studied.

import { download, html, iconButton, setText } from "./dom.js";
import { Engine } from "./engine.js";
import { openPage } from "./open.js";
import { call, toBase64, variantOf } from "./service.js";
import { recall, seatsHeld } from "./storage.js";
import { Table, viewOf } from "./table.js";
import { reasonWords, resultWords, sideName } from "./words.js";

/**
 * @param {string} source A game's id, or "file" for the one that this tab has opened.
 * @param {string} number Which of the file's games, from 1.
 */
export async function studyPage(source = "file", number = "1") {
  const request = source === "file" ? recall("record", sessionStorage) : await exported(source);
  if (!request) return openPage();
  const index = Math.max(1, Number.parseInt(number, 10) || 1) - 1;
  const record = await call("RulesService/ReadRecord", { ...request, index });
  const { steps, outcome, tags = {}, players } = record;
  const [variant, rules] = [
    await variantOf(record.variant),
    { variant: record.variant, options: record.options },
  ];
  const [{ board }, { bots = [] }] = await Promise.all([
    viewOf(rules, steps[0]),
    call("RulesService/ListBots", rules),
  ]);

  /** @param {number} seat */
  const nameOf = (seat) => players[seat] || sideName(board, seat);
  const [near = 0] = seatsHeld(source);
  const table = new Table({ variant, rules, steps, index: 0, near, nameOf });
  const engine = new Engine(
    table,
    bots.map(({ name }) => name),
    outcome,
  );
  const comment = html("p", { class: "comment", tabindex: 0 });
  table.onsettled = () => {
    // Commands such as [%clk 0:03:00] are meant for programs.
    setText(comment, (table.shown.comment ?? "").replace(/\[%[^\]]*\]/g, "").trim());
    engine.analyseShown();
  };
  table.onsettled();

  /** @type {(label: string, offset: number) => HTMLElement} */
  const neighbour = (label, offset) =>
    html("a", { class: "button", href: `#/study/file/${index + 1 + offset}` }, label);
  const ending = outcome && `${resultWords(board, outcome)}. ${reasonWords(board, outcome)}`;
  document.title = `${nameOf(0)} – ${nameOf(1)} · boardhouse`;
  return table.layOut({
    subtitle: [tags.Event, tags.Date].filter((tag) => tag && !tag.startsWith("?")).join(" · "),
    tools: [iconButton("download", "Download the record", () => download(variant.id, record))],
    above: [engine.element],
    below: [
      comment,
      html("p", { class: "ending" }, ending),
      html(
        "div",
        { class: "actions" },
        index > 0 && neighbour("Previous game", -1),
        record.hasNext && neighbour("Next game", 1),
      ),
    ],
  });
}

/** @param {string} gameId */
async function exported(gameId) {
  const { text } = await call("GameService/ExportGame", { gameId });
  return { content: toBase64(new TextEncoder().encode(text)) };
}
