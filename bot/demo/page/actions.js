// Sends an action to the bot, shows that it is thinking, and shows any refusal or dialog that comes back.

import { ask } from "./connection.js";
import { $, element } from "./dom.js";
import { drawThinking } from "./drawing.js";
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
  const drawInput = ({ label, tall, value, ...attributes }) =>
    element("label", {}, label, Object.assign(element(tall ? "textarea" : "input", attributes), { value }));
  $("#dialog-title").textContent = title;
  $("#inputs").replaceChildren(...inputs.map(drawInput));
  dialog.onsubmit = ({ target }) => void act({ do: "submit", opener, texts: Object.fromEntries(new FormData(target)) });
  dialog.showModal();
}

$("#cancel").addEventListener("click", () => dialog.close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && notify(""));
