// The dice pad. It sends by itself once it has a face for every die.

import { all, on, one } from "./dom.js";
import { showRefusal, showReply } from "./lines.js";
import { change } from "./server.js";

const numbers = (text) =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
let expected, returnTo;

/** The sides of each die that is still to be thrown, given the faces so far. */
function remaining(form) {
  const [dice, rollsOn] = [numbers(form.dataset.pad), numbers(form.dataset.rollsOn)];
  for (const face of numbers(form.elements.faces.value)) if (!rollsOn.includes(face)) dice.shift();
  return dice;
}

function update(form) {
  const [dice, text] = [remaining(form), form.elements.faces.value];
  const counting = dice.length && /^[\d ]+ $/.test(text);
  one("output", form).value = counting ? `${dice.length} more` : "";
  for (const button of all("[data-face]", form)) {
    button.disabled = dice.length > 0 && Number(button.dataset.face) > dice[0];
  }
}

async function answer(form, faces, tentative = false) {
  const line = faces === null ? "answer roll" : `answer [${faces}]`;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    showReply(line, await change("answers", { prompt: Number(form.dataset.prompt), faces }));
  } catch (error) {
    form.ariaBusy = null;
    if (!tentative) showRefusal(error, line, form.isConnected ? form : null);
  }
}

on("click", "[data-face]", ({ form, dataset }) => {
  const { faces } = form.elements;
  faces.value = `${faces.value.trim()} ${dataset.face} `.trimStart();
  update(form);
  const done = !remaining(form).length;
  // Only the rules know whether a lone die's follow-up rolls on in its turn.
  const perhaps = numbers(form.dataset.pad).length === 1 && numbers(faces.value).length > 1;
  if (done || perhaps) answer(form, faces.value.trim(), !done);
});

on("click", "[data-digit]", ({ form, dataset }) => (form.elements.faces.value += dataset.digit));
on("click", "[data-rolls]", ({ form }) => answer(form, null));

on("click", "[data-count]", ({ form, dataset }) =>
  answer(form, [dataset.count, ...new FormData(form).getAll("word")].join(" ")),
);

on("input", ".prompt", (form, { inputType }) => {
  const { faces } = form.elements;
  const spaced = "aDigitADie" in form.dataset && inputType === "insertText";
  if (spaced && /^[\d ]+$/.test(faces.value)) faces.value = faces.value.replace(/ *(\d) */g, "$1 ");
  update(form);
});

on("click", "[data-erases]", ({ form }) => {
  form.elements.faces.value = form.elements.faces.value.replace(/\S+\s*$/, "");
  update(form);
});

on("submit", ".prompt", (form, event) => {
  event.preventDefault();
  answer(form, form.elements.faces.value.trim() || null);
});

// The pad takes the focus only for a roll that this page's own line called for.
function moveFocus() {
  const asked = expected && one(`.prompt[data-prompt="${expected}"]`);
  if (asked) {
    expected = null;
    asked.elements.faces.focus({ preventScroll: true });
  } else if (returnTo && !expected && !one(".prompt")) {
    if (document.activeElement === document.body) returnTo.focus({ preventScroll: true });
    returnTo = null;
  }
}

document.addEventListener("redrawn", () => {
  document.body.classList.toggle("prompted", one(".prompt") !== null);
  moveFocus();
});

document.addEventListener("answered", ({ detail }) => {
  expected = detail.asks;
  if (expected) returnTo ??= document.activeElement;
  moveFocus();
});
