// The page that takes a record to study.

import { field, html, setText } from "./dom.js";
import { call, listVariants, Refusal, toBase64 } from "./service.js";
import { remember } from "./storage.js";
import { errorWords, sentence } from "./words.js";

/** What fits the server's limit on a request, once it is in base64. */
const MAX_FILE_BYTES = 750_000;

export async function openPage() {
  const text = html("textarea", {
    rows: 9,
    spellcheck: "false",
    placeholder: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6",
  });
  const file = html("input", { type: "file" });
  const variant = html(
    "select",
    {},
    html("option", { value: "" }, "As the record says"),
    ...(await listVariants()).map(({ id, title }) => html("option", { value: id }, title)),
  );
  const problem = html("p", { class: "problem", role: "alert" });
  const openFile = () => file.files?.[0] && open(file.files[0]);
  [file.onchange, variant.onchange] = [openFile, openFile];
  const forgetFile = () => {
    file.value = "";
  };
  // So that the same file can be chosen again once it is mended, or a text take its place.
  [file.onclick, text.oninput] = [forgetFile, forgetFile];

  /** @param {Blob} record */
  async function open(record) {
    if (record.size > MAX_FILE_BYTES) {
      const words = `This is over ${MAX_FILE_BYTES / 1000} kB. Paste the one game that you want.`;
      return setText(problem, words);
    }
    const content = toBase64(new Uint8Array(await record.arrayBuffer()));
    const request = { content, variant: variant.value };
    try {
      const { records = [] } = await call("RulesService/ListRecords", request);
      if (records.every(({ error }) => error)) {
        return setText(problem, sentence(records[0]?.error ?? "there is no game in this"));
      }
      remember("record", request, "sessionStorage");
      location.assign(records.length > 1 ? "#/study/file" : "#/study/file/1");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(problem, errorWords(error));
    }
  }

  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    open(file.files?.[0] ?? new Blob([text.value]));
  };
  document.title = "Study · boardhouse";
  return html(
    "form",
    { class: "card narrow", submit },
    html("h1", {}, "Study a game"),
    html(
      "p",
      { class: "muted" },
      "Step through a record in PGN, PDN or a backgammon match file, with the engine beside you.",
    ),
    field("Variant", variant),
    field("Choose a file", file),
    field("Or paste a record", text),
    problem,
    html("button", { class: "primary large" }, "Open"),
  );
}
