// Which mobs are open is this page's own affair, so it is put back after each redraw.

import { all, on } from "./dom.js";

const open = new Set();

function paint() {
  for (const row of all("[data-in]")) row.classList.toggle("shown", open.has(row.dataset.in));
  for (const button of all("[data-opens]")) {
    button.ariaExpanded = String(open.has(button.closest(".mob").dataset.mob));
  }
}

on("click", "[data-opens]", (button) => {
  const { mob } = button.closest(".mob").dataset;
  if (!open.delete(mob)) open.add(mob);
  paint();
});

document.addEventListener("redrawn", paint);
