// The input box, its suggestions and its attachment. Enter sends the text, or the suggestion chosen with the arrows.

import { act } from "./actions.js";
import { ask } from "./connection.js";
import { $, element, on, patch } from "./dom.js";
import { words } from "./language.js";

const [input, picker, popup] = ["#line", "#file", "#popup"].map($);
let offers = [];
let chosen = -1;
let file = null;
let fileLimit = 0;

export function setUp(limit) {
  fileLimit = limit;
  input.placeholder = words.prompt;
}

/** Send a suggestion that is a complete command. Put any other in the input box, to be finished. */
export function take({ line, whole }) {
  type(whole ? line : `${line} `);
  if (whole) send();
}

export function drawOffer({ label, about }, attributes) {
  return element("button", { type: "button", ...attributes }, element("b", {}, label), element("span", {}, about));
}

function type(line) {
  input.value = line;
  input.focus();
  suggest();
}

async function send() {
  const [line, sent] = [input.value, file];
  if (!line.trim()) return;
  input.value = "";
  attach(null);
  dismiss();
  const taken = await act({ do: "type", line, file: sent }, showRefusal);
  if (taken || input.value) return;
  input.value = line; // put the refused line back, so that it can be corrected
  attach(sent);
}

function showRefusal(html) {
  $("#refusal").innerHTML = html;
}

async function suggest() {
  const line = input.value;
  showRefusal("");
  choose(-1);
  const response = line ? await ask({ do: "suggest", line }) : {};
  if (input.value === line && document.activeElement === input && !$("#refusal").textContent) offer(response);
}

function offer(response) {
  offers = response.offers ?? [];
  patch($("#option"), response.option ? [element("b", {}, response.option), new Text(response.about)] : []);
  const attributes = (index) => ({ id: `offer-${index}`, role: "option", tabindex: -1, "data-offer": index });
  patch($("#offers"), offers.map((each, index) => drawOffer(each, attributes(index))));
  popup.hidden = !offers.length && !response.option;
  input.ariaExpanded = offers.length > 0;
  choose(-1);
}

function choose(index) {
  chosen = index;
  [...$("#offers").children].forEach((node, each) => (node.ariaSelected = each === index));
  input.setAttribute("aria-activedescendant", index < 0 ? "" : `offer-${index}`);
  $("#offers").children[Math.max(index, 0)]?.scrollIntoView({ block: "nearest" });
}

/** Close all that floats over the log. */
function dismiss() {
  offer({});
  showRefusal("");
}

function onKey(event) {
  if (event.key === "Escape") dismiss();
  if (event.isComposing || !offers.length) return;
  const completion = `${offers[Math.max(chosen, 0)].line} `;
  if (event.key === "ArrowDown") choose((chosen + 1) % offers.length);
  else if (event.key === "ArrowUp") choose(chosen > 0 ? chosen - 1 : offers.length - 1);
  else if (event.key === "Enter" && chosen >= 0) take(offers[chosen]);
  else if (event.key === "Tab" && !event.shiftKey && completion !== input.value) type(completion);
  else return;
  event.preventDefault();
}

function attach(attached) {
  file = attached;
  Object.assign($("#detach"), { hidden: !file, textContent: file?.name, title: words.detach });
}

function read(picked) {
  if (picked.size > fileLimit) return showRefusal(words.tooLarge);
  const reader = new FileReader();
  reader.onload = () => attach({ name: picked.name, base64: reader.result.split(",")[1] ?? "" });
  reader.readAsDataURL(picked);
}

input.addEventListener("input", suggest);
input.addEventListener("keydown", onKey);
input.addEventListener("blur", () => offer({}));
$("#log").addEventListener("pointerdown", dismiss);
popup.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the line
on("click", "[data-offer]", ({ dataset }) => take(offers[dataset.offer]));
on("click", "#refusal [data-line]", ({ dataset }) => type(`${dataset.line} `));
$("#composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});

on("click", "#attach", () => picker.click());
on("click", "#detach", () => attach(null));
picker.addEventListener("change", () => {
  read(picker.files[0]);
  picker.value = "";
  input.focus();
});

// As in Discord, typing goes to the line from anywhere.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\S$/.test(key) && !ctrlKey && !metaKey && !target.closest("input, select, dialog")) input.focus();
});
