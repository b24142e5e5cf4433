// The lab's fight: where it starts from, and a script. Every form here writes a line of that.

import { dialog, fill } from "../dialog.js";
import { all, announce, latest, make, on, one, parse } from "../dom.js";
import { showRefusal } from "../lines.js";
import { call, inWords } from "../server.js";

const [source, script, lineup] = ["source", "script", "lineup"].map((id) => one(`#${id}`));
const origin = () => source.selectedOptions[0].dataset;
const remembered = `lab ${location.pathname}`;
let rulesDialog;

export const fight = (text = script.value) => ({ campaign: origin().campaign ?? "", script: text });

function draw(html) {
  const parts = parse(html);
  rulesDialog = one("#rules-dialog", parts).content;
  lineup.replaceChildren(...one("[data-into=lineup]", parts).childNodes);
  announce("lined-up", parts);
}

const remember = () => sessionStorage.setItem(remembered, `${source.value}\n${script.value}`);

const redraw = latest(async (current) => {
  remember();
  try {
    const html = await call("POST", "/lab/lineup", fight());
    if (current()) draw(html);
  } catch (error) {
    if (!current()) return;
    lineup.replaceChildren(make("p", { className: "refusal", role: "alert" }, inWords(error)));
    one("#written").open = true;
  }
}, 150);

function startOver() {
  script.value = origin().script ?? "";
  return redraw();
}

/** Puts `line` in place of line `number`, or last. If that is refused, nothing has changed. */
async function write(line, number) {
  const lines = script.value.trimEnd().split("\n");
  if (!lines[0] && lines.length === 1) lines.pop();
  lines.splice(number ? number - 1 : lines.length, 1, ...(line ? [line] : []));
  const text = lines.map((each) => `${each}\n`).join("");
  const html = await call("POST", "/lab/lineup", fight(text));
  script.value = text;
  remember();
  draw(html);
}

const refuse = (error) => lineup.append(make("p", { className: "refusal" }, inWords(error)));

on("change", "#source", startOver);
on("click", "#afresh", startOver);
on("input", "#script", () => redraw());
on("click", "[data-changes-rules]", () => fill(rulesDialog.cloneNode(true)));

on("click", "[data-fighters]", (button) => {
  const first = button.closest("li")?.dataset.first;
  const url = `/lab/fighters${first ? `?first=${first}` : ""}`;
  call("POST", url, fight()).then((html) => fill(parse(html)), refuse);
});

on("click", "[data-removes]", (button) => {
  const { number, targets } = button.closest("li").dataset;
  const remove = () => write(`remove ${targets}`);
  // A later line may name them, and then the line that adds them must stay.
  (number ? write("", number).catch(remove) : remove()).then(() => one("#source").focus(), refuse);
});

dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("inTheLab" in form.dataset)) return;
  event.preventDefault();
  const isRules = (line) => /^\s*rules\s[^;]*$/i.test(line);
  const rulesLine = script.value.split("\n").findLastIndex(isRules) + 1;
  const number = form.dataset.word === "rules" ? rulesLine : form.dataset.number;
  write(form.elements.line.value, number).then(
    () => dialog.close(),
    (error) => showRefusal(error, "", form),
  );
});

// The campaign may have moved on, in another window or from the command bar.
let revision = document.body.dataset.revision;
document.addEventListener("redrawn", () => {
  if (origin().campaign && revision !== document.body.dataset.revision) redraw();
  revision = document.body.dataset.revision;
});

/** With the fight of the last visit, unless another is `wanted` or it is of the wrong `game`. */
export function begin(wanted, game) {
  const [last, ...lines] = (sessionStorage.getItem(remembered) ?? "").split("\n");
  const fits = (option) => option && (!game || option.dataset.game === game);
  const named = (value) => all("option", source).find((option) => option.value === value);
  const chosen = [named(wanted), named(last), source.selectedOptions[0], named(game)].find(fits);
  if (chosen) chosen.selected = true;
  if (wanted || source.value !== last) return startOver();
  script.value = lines.join("\n");
  return redraw();
}
