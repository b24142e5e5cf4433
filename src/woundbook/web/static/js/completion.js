// Offers what might come next in a line. Tab takes the first word, and the arrows choose another.

import { all, latest, make, on, one } from "./dom.js";
import { api, call } from "./server.js";

const SHOWN = 8;
const listOf = (input) => one(`#${input.dataset.completes}`);
let offeredFor;

function offer(input, typed, words) {
  const list = listOf(input);
  const start = input.value.slice(0, input.value.length - typed.length);
  const items = words.slice(0, SHOWN).map(([word, hint], at) => {
    const item = make("li", { id: `${list.id}-${at}`, role: "option" }, make("code", {}, word));
    item.append(make("small", {}, hint));
    item.dataset.becomes = start + word + (word.endsWith("=") ? "" : " ");
    return item;
  });
  list.replaceChildren(...items);
  list.hidden = !items.length;
  offeredFor = input.value;
  input.ariaExpanded = String(!list.hidden);
  input.removeAttribute("aria-activedescendant");
}

const refresh = latest(async (current, input) => {
  const line = input.value;
  const url = `${api}/completions?typed=${encodeURIComponent(line.slice(-1000))}`;
  const none = { typed: "", words: [] };
  const found = line ? await call("GET", url, undefined, { json: true }).catch(() => none) : none;
  const wanted = current() && input.value === line && document.activeElement === input;
  if (wanted) offer(input, found.typed, found.words);
});

function take(input, item) {
  input.value = item.dataset.becomes;
  offer(input, "", []);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("input", "[data-completes]", refresh);
on("focusout", "[data-completes]", (input) => offer(input, "", []));

on("pointerdown", ".words li", (item, event) => {
  event.preventDefault();
  take(one(`[data-completes="${item.parentElement.id}"]`), item);
});

on("keydown", "[data-completes]", (input, event) => {
  const items = offeredFor === input.value ? all("li", listOf(input)) : [];
  const at = items.findIndex((item) => item.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && at < 0) return offer(input, "", []);
  if (!items.length || event.shiftKey) return;
  if (event.key === "Tab" || event.key === "Enter") take(input, items[Math.max(at, 0)]);
  else if (event.key === "Escape") offer(input, "", []);
  else if (step) {
    const next = items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length);
    for (const item of items) item.ariaSelected = String(item === next);
    input.setAttribute("aria-activedescendant", next.id);
  } else return;
  event.preventDefault();
});
