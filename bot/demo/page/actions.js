// Sends an action to the bot, shows that it is thinking, and shows any refusal or dialog that comes back.

import { ask } from "./connection.js";
import { $, element } from "./dom.js";
import { drawThinking } from "./drawing.js";
import { encode, isTooLarge } from "./files.js";
import { fileSize, words } from "./language.js";
import { notify } from "./log.js";

const dialog = $("#dialog");
let underWay = 0;

/** Resolves once the request has been answered: with false if it was refused, and otherwise with true. */
export async function act(request, showRefusal = notify) {
  notify("");
  if (!underWay++) $("#thinking").replaceChildren(drawThinking());
  const response = await ask(request);
  if (!--underWay) $("#thinking").replaceChildren();
  if (response.refusal_html) showRefusal(response.refusal_html);
  if (response.dialog) open(response.dialog);
  return !response.refusal_html;
}

function open({ title, inputs, opener }) {
  $("#dialog-title").textContent = title;
  $("#inputs").replaceChildren(...inputs.map((input) => (input.upload ? drawUpload(input) : drawInput(input))));
  dialog.onsubmit = ({ target }) => void submit(opener, new FormData(target));
  dialog.showModal();
}

function drawInput({ label, tall, value, ...attributes }) {
  const input = element(tall ? "textarea" : "input", { ...attributes, spellcheck: "false" });
  return element("label", {}, label, Object.assign(input, { value }));
}

/** The browser's own input lies unseen over the drawn one, so it takes clicks and dropped files. */
function drawUpload({ label, name, required }) {
  const input = element("input", { type: "file", name, required, "aria-label": label });
  const caption = element("span");
  const remove = element("button", { type: "button", "aria-label": words.detach }, "×");
  const update = () => {
    const [file] = input.files;
    caption.textContent = file ? `${file.name} · ${fileSize(file.size)}` : words.browse;
    remove.hidden = !file;
    input.setCustomValidity(file && isTooLarge(file) ? words.tooLarge : "");
  };
  input.onchange = update;
  remove.onclick = () => {
    input.value = "";
    update();
  };
  update();
  return element("div", { class: "field" }, label, element("div", { class: "upload" }, input, caption, remove));
}

async function submit(opener, form) {
  const [texts, files] = [{}, {}];
  for (const [name, entry] of form) {
    if (typeof entry === "string") texts[name] = entry;
    else if (entry.name) files[name] = await encode(entry);
  }
  act({ do: "submit", opener, texts, files });
}

$("#cancel").addEventListener("click", () => dialog.close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && notify(""));
