// The input box, its suggestions and its attachment. Enter sends the text, or the suggestion chosen with the arrows.

import { act } from "./actions.js";
import { ask } from "./connection.js";
import { $, element, on, patch } from "./dom.js";
import { encode, isTooLarge } from "./files.js";
import { words } from "./language.js";

const MOST_ROWS = 6;
const input = $("#line");
const picker = $("#file");
const popup = $("#popup");
let offers = [];
let chosen = -1; // the index of the suggestion that was chosen with the arrows, if any
let file = null;
let reading = null; // a file that was picked just before Enter belongs to that message

export function setUp() {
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

function write(text) {
  input.value = text;
  fit();
}

function fit() {
  input.rows = Math.min(input.value.split("\n").length, MOST_ROWS);
}

function type(line) {
  write(line);
  input.focus();
  suggest();
}

async function send() {
  await reading;
  const line = input.value;
  const sent = file;
  if (!line.trim() && !sent) return;
  write("");
  attach(null);
  dismiss();
  const taken = await act({ do: "type", line, file: sent }, { showRefusal });
  if (taken || input.value) return;
  write(line); // put the refused line back, so that it can be corrected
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
  const isStillWanted = input.value === line && document.activeElement === input && !$("#refusal").textContent;
  if (isStillWanted) offer(response);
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

/** As in Discord, Enter starts a new line of a message with Shift, inside a code block, and on a phone. */
function startsNewLine({ shiftKey }) {
  if (input.value.trimStart().startsWith("/")) return false;
  const inCodeBlock = input.value.slice(0, input.selectionStart).split("```").length % 2 === 0;
  return shiftKey || inCodeBlock || matchMedia("(pointer: coarse)").matches;
}

function onKey(event) {
  if (event.key === "Escape") dismiss();
  if (event.isComposing) return;
  const sends = event.key === "Enter" && chosen < 0 && !startsNewLine(event);
  if (sends) send();
  if (sends || useOffers(event)) event.preventDefault();
}

/** Lets a key choose or take a suggestion, and returns whether it did. */
function useOffers({ key, shiftKey }) {
  if (!offers.length) return false;
  const completion = `${offers[Math.max(chosen, 0)].line} `;
  if (key === "ArrowDown") choose((chosen + 1) % offers.length);
  else if (key === "ArrowUp") choose(chosen > 0 ? chosen - 1 : offers.length - 1);
  else if (key === "Enter" && chosen >= 0) take(offers[chosen]);
  else if (key === "Tab" && !shiftKey && completion !== input.value) type(completion);
  else return false;
  return true;
}

function attach(attached) {
  file = attached;
  Object.assign($("#detach"), { hidden: !file, textContent: file?.name, title: words.detach });
}

function read(picked) {
  if (isTooLarge(picked)) showRefusal(words.tooLarge);
  else reading = encode(picked).then(attach);
}

input.addEventListener("input", fit);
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
  const isCharacter = /^\S$/.test(key) && !ctrlKey && !metaKey;
  if (isCharacter && !target.closest("textarea, select, dialog")) input.focus();
});
