// The page that lists the games of a file.

import { field, html } from "./dom.js";
import { counted, sentence } from "./words.js";

/**
 * @param {RecordSummary} record
 * @param {number} index
 */
function item({ error, players = [], event, date, result }, index) {
  const number = html("span", { class: "muted" }, String(index + 1));
  if (error) {
    return html(
      "li",
      {},
      html("div", {}, number, html("span", { class: "problem" }, sentence(error))),
    );
  }
  const names = players.some(Boolean) ? players.map((name) => name || "?").join(" – ") : "A game";
  const occasion = [event, date].filter((tag) => tag && !tag.startsWith("?")).join(" · ");
  const about = html("span", {}, html("b", {}, names), html("span", { class: "muted" }, occasion));
  const score = html("span", {}, result?.replaceAll("1/2", "½").replace("*", ""));
  return html("li", {}, html("a", { href: `#/study/file/${index + 1}` }, number, about, score));
}

/** @param {Replies["RulesService/ListRecords"]} list */
export function gameIndex({ records = [], hasMore }) {
  const items = records.map(item);
  const search = html("input", { type: "search", placeholder: "A name, an event or a year" });
  search.oninput = () => {
    const words = search.value.toLowerCase().split(" ");
    for (const each of items) {
      each.hidden = !words.every((word) => each.textContent.toLowerCase().includes(word));
    }
  };
  document.title = "Study · boardhouse";
  return html(
    "section",
    { class: "card narrow index" },
    html("h1", {}, (hasMore ? "The first " : "") + counted(records.length, "game")),
    field("Find", search),
    html("ol", {}, ...items),
  );
}
