// Sends an action to the bot, shows that it is thinking, and shows any refusal or dialog that comes back.

import { ask } from "./connection.js";
import { $, element } from "./dom.js";
import { drawThinking } from "./drawing.js";
import { encode, isTooLarge } from "./files.js";
import { fileSize, words } from "./language.js";
import { holdButtons, notify } from "./log.js";

const LEAST_WAIT_MS = 300; // stands for the network, since a bot on this machine answers between two taps
const dialog = $("#dialog");
let underWay = 0; // requests that have not been answered yet

/** Resolves once the request has been answered: with false if it was refused, and otherwise with true. */
export async function act(request, { showRefusal = notify, onAcknowledged } = {}) {
  notify("");
  underWay += 1;
  if (underWay === 1) $("#thinking").replaceChildren(drawThinking());
  const response = await ask(request, onAcknowledged);
  underWay -= 1;
  if (underWay === 0) $("#thinking").replaceChildren();
  if (response.refusal_html) showRefusal(response.refusal_html);
  if (response.dialog) open(response.dialog);
  return !response.refusal_html;
}

/** As in Discord, the message's buttons are off for this person until the bot's first response. */
export async function press(message, button) {
  const label = button.textContent;
  const request = { do: "press", message, control: button.dataset.control, label };
  const release = holdButtons(message, label);
  // A press that is refused, or that passes its deadline, ends without a first response.
  const responded = new Promise((resolve) => act(request, { onAcknowledged: resolve }).then(resolve));
  const leastWait = new Promise((resolve) => setTimeout(resolve, LEAST_WAIT_MS));
  await Promise.all([responded, leastWait]);
  release();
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
  const texts = {};
  const files = {};
  for (const [name, entry] of form) {
    if (typeof entry === "string") texts[name] = entry;
    else if (entry.name) files[name] = await encode(entry);
  }
  act({ do: "submit", opener, texts, files });
}

$("#cancel").addEventListener("click", () => dialog.close());
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") notify("");
});
