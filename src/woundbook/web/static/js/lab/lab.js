// The Lab page: what to find out about the fight, and the report.

import { all, announce, make, on, one } from "../dom.js";
import { lineOf } from "../forms.js";
import { runJob } from "../jobs.js";
import { begin, fight } from "./fight.js";

const [against, sweep, result] = ["against", "sweep", "result"].map((id) => one(`#${id}`));
let trial, asked, usualRules;

function choose(kind) {
  trial = kind;
  for (const button of all("[data-trial]")) button.ariaPressed = button.dataset.trial === kind;
  for (const part of all("[data-for]")) part.hidden = part.dataset.for !== kind;
}

const otherRules = () => all("form", against).map(lineOf).join("");
const hasValues = (what) => what !== "" && what !== "rules";
const controls = (axis) => all("select, input", axis);

function showAxis(axis) {
  const [what, whose, values] = controls(axis);
  whose.parentElement.hidden = !what.value.startsWith(".");
  values.parentElement.hidden = !hasValues(what.value);
  if (!values.dataset.typed) values.value = what.selectedOptions[0].dataset.values;
}

function axisOf(axis) {
  const [what, whose, values] = controls(axis).map((control) => control.value);
  const range = values.replace(/\s+to\s+/gi, "..").replace(/\s+by\s+/gi, "/");
  return hasValues(what) && `${what.startsWith(".") ? whose : ""}${what}=${range}`;
}

const shown = () => all("[name=of]:checked", sweep).map((box) => box.value);

/** What was chosen stays chosen, as far as the fight still has it. */
function redrawSweep(fresh) {
  const [were, drawn] = [all(".axis", sweep).map(controls), shown()];
  sweep.replaceChildren(...fresh.childNodes);
  all(".axis", sweep).forEach((axis, at) => {
    const [what, whose, values] = controls(axis);
    const keep = (select, old) =>
      [...select.options].some(({ value }) => value === old.value) && (select.value = old.value);
    if (were[at]) keep(whose, were[at][1]);
    if (were[at] && keep(what, were[at][0])) values.replaceWith(were[at][2]);
    showAxis(axis);
  });
  const boxes = all("[name=of]", sweep);
  if (drawn.length && drawn.every((key) => boxes.some((box) => box.value === key))) {
    for (const box of boxes) box.checked = drawn.includes(box.value);
  }
}

document.addEventListener("lined-up", ({ detail }) => {
  redrawSweep(one("[data-into=sweep]", detail));
  const fresh = one("[data-into=against]", detail);
  if (against.firstChild?.dataset.depends === fresh.dataset.depends) return;
  against.replaceChildren(fresh);
  announce("drawn", against);
  usualRules = otherRules();
  one("[data-to-editor]").search = `game=${one("[name=game]", against).value}`;
});

function run() {
  const numbers = [...new FormData(one("#run"))].filter(([, value]) => value !== "");
  const body = { ...fight(), ...Object.fromEntries(numbers) };
  const sweepsRules = trial === "sweep" && one("[name=what2]")?.value === "rules";
  if (trial === "compare" || sweepsRules) body.against = otherRules();
  const swept = { axes: all(".axis", sweep).map(axisOf).filter(Boolean), of: shown() };
  const { against: other, seed: _, ...plain } = body;
  result.replaceChildren();
  if (other && other === usualRules) {
    const words = "Both rule sets are the same. Under Compare rules, tick or change something.";
    result.append(make("p", { className: "refusal", role: "alert" }, words));
  } else {
    asked = { ...plain, rules: trial === "compare" ? other : "" };
    runJob(result, `/api/lab/${trial}`, { ...body, ...(trial === "sweep" && swept) });
  }
  one(".outcome").focus({ preventScroll: true });
  one(".outcome").scrollIntoView({ block: "start" });
}

on("click", "[data-trial]", (button) => choose(button.dataset.trial));
on("click", "[data-another]", () => runJob(one("#sample"), "/api/lab/sample", asked));

on("input", ".axis", (axis, { target }) => {
  const [what, , values] = controls(axis);
  if (target === what || target === values) values.dataset.typed = target === values ? "yes" : "";
  showAxis(axis);
});

on("keydown", ".axis .field input", (_, { key }) => key === "Enter" && run());
on("submit", "#run, #against form", (_, event) => {
  event.preventDefault();
  run();
});

// The editor sends its house rule here, and the GM's screen its fight.
const query = new URLSearchParams(location.search);
history.replaceState(null, "", location.pathname);
choose(query.has("against") ? "compare" : "playtest");
await begin(query.get("from"), query.get("game"));
if (query.has("against")) {
  const boxes = all("[type=checkbox]", against);
  const boxOf = (name) => boxes.find((box) => box.value === name);
  for (const name of query.getAll("against")) {
    const [own, saved] = [boxOf(name), boxOf(`${name}-as-saved`)];
    if (own) own.checked = !saved;
    if (saved) saved.checked = true;
  }
  // One that the fight has already is compared with the same fight without it.
  const mine = boxOf(query.getAll("against").at(-1));
  if (mine && otherRules() === usualRules) mine.checked = false;
  run();
}
