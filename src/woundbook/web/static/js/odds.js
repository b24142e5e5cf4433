// The Odds page. Here a command's form adds a step to the question, and plays nothing.

import { dialog } from "./dialog.js";
import { on, one } from "./dom.js";
import { runJob } from "./jobs.js";
import { api } from "./server.js";

const input = one("#question");

function ask() {
  const question = input.value.trim().replace(/^odds\s+/i, "");
  if (!question) return;
  history.replaceState(null, "", `?${new URLSearchParams({ question })}`);
  runJob(one("#result"), `${api}/odds`, { question });
}

on("submit", "#ask", (_, event) => {
  event.preventDefault();
  ask();
});

on("click", "[data-question]", ({ dataset }) => {
  input.value = dataset.question;
  ask();
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  input.value = [input.value.trim(), event.target.elements.line.value].filter(Boolean).join("; ");
  dialog.close();
  ask();
});

document.addEventListener("drawn", () => {
  const button = one(".sending .primary", dialog);
  if (button) button.textContent = "Add to the question";
});

ask();
