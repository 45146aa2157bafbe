// A message's menu, which lists the bot's message commands. A right click, a long press or the ⋯ button opens it.

import { act } from "./actions.js";
import { $, element, on, patch } from "./dom.js";

const HOLD_MS = 500;
const menu = $("#menu");
const list = $("#messages");
let message = 0; // the id of the message whose menu is open
let holding = 0; // the timer of a long press

export function setUp(commands) {
  const icon = () => element("img", { src: "/page/icon.svg", alt: "" });
  const drawCommand = ({ name, label }) => element("button", { type: "button", "data-app": name }, icon(), label);
  patch($("#apps"), commands.map(drawCommand));
}

/** The message that a press on this element asks about. Private messages have no menu, and controls keep their use. */
function messageAt(target) {
  return target.closest("a, .control") ? null : target.closest("article:not(.private)");
}

function open(article, x, y) {
  if (menu.open) return; // Android reports a long press as a right click too
  message = Number(article.dataset.message);
  menu.showModal();
  const left = Math.min(x, innerWidth - menu.offsetWidth);
  const top = Math.min(y, innerHeight - menu.offsetHeight);
  menu.style.cssText = `--left: ${left - 8}px; --top: ${top - 8}px`;
}

list.addEventListener("contextmenu", (event) => {
  const article = messageAt(event.target);
  if (!article) return;
  event.preventDefault();
  open(article, event.clientX, event.clientY);
});
// Safari on a phone has no event for a long press, so the press is timed here. Scrolling cancels the pointer.
list.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
  const article = messageAt(target);
  clearTimeout(holding);
  if (article && pointerType === "touch") holding = setTimeout(open, HOLD_MS, article, clientX, clientY);
});
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(holding));
on("click", ".more", (button) => {
  const { left, bottom } = button.getBoundingClientRect();
  open(button.closest("article"), left, bottom + 12);
});
// Only a new press on the backdrop closes the menu. The finger that opened it is lifted there too.
menu.addEventListener("pointerdown", ({ target }) => {
  if (target === menu) menu.close();
});
on("click", "[data-app]", ({ dataset }) => {
  menu.close();
  act({ do: "pick", message, command: dataset.app });
});
