
"use strict";
const [type, sense, only, count, about] = ["type", "sense", "only", "count", "about"].map(
  (id) => document.getElementById(id),
);
const labels = [...document.querySelectorAll(".label")];
const key = (element, number) => `${element.closest("[data-text]").dataset.text} ${number}`;
const labelOf = new Map(labels.map((label) => [key(label, label.dataset.number), label]));
const labelsOf = (mark) => mark.dataset.of.split(" ").map((n) => labelOf.get(key(mark, n))).filter(Boolean);
const absences = JSON.parse(about.dataset.absences);
// An index has no labels. It has entries, each with the number of its labels of each kind.
const kinds = JSON.parse(document.getElementById("texts")?.dataset.kinds ?? "[]").map((kind) => kind.split(";"));
const entries = [...document.querySelectorAll("[data-counts]")];
let lit = [];

const piecesOf = (label, role) => label.dataset[role]?.split(";").map((piece) => piece.split("..").map(Number)) ?? [];

// Returns the stretches of the label's text that this page has.
function stretchesBeside(label) {
  const text = label.closest("[data-text]").dataset.text;
  return [...label.closest("section").querySelectorAll(`[data-text="${text}"] [data-at]`)];
}

// Returns the elements that show a relation, each with the class that it gets.
function partsOf(label) {
  const parts = stretchesBeside(label);
  const found = [[label, "lit"]];
  for (const role of ["arg1", "arg2", "signal"]) {
    const pieces = piecesOf(label, role);
    for (const part of parts) {
      const at = Number(part.dataset.at);
      if (!pieces.some(([start, end]) => start <= at && at < end)) continue;
      found.push([part, role]);
      if (role !== "signal" && label.classList.contains("guessed")) found.push([part, "guessed"]);
    }
  }
  return found;
}

// Whether an argument begins before the first stretch of its text on this page, or ends after the last.
function reachesBeyond(label) {
  const parts = stretchesBeside(label);
  if (!parts.length) return true;
  const start = Number(parts[0].dataset.at);
  const end = Number(parts.at(-1).dataset.at) + [...parts.at(-1).textContent].length;
  return ["arg1", "arg2"].flatMap((role) => piecesOf(label, role)).some((piece) => piece[0] < start || end < piece[1]);
}

function described(label) {
  return [
    label.dataset.type,
    label.dataset.senses?.replaceAll(";", "; "),
    !label.dataset.arg1 && !label.dataset.arg2 && "no arguments are marked",
    label.closest("[data-divided]") && reachesBeyond(label) && "an argument goes on beyond this page",
    label.classList.contains("model") && "labelled by a model",
    label.classList.contains("guessed") && "arguments guessed by a model",
    // Isolated, since a note may run right to left.
    label.dataset.note && `\u2068${label.dataset.note}\u2069`,
  ].filter(Boolean).join(" · ");
}

function aboutLink(label, counterpart) {
  if (label.dataset.counterpart) {
    const how = label.dataset.confirmed ? "confirmed by a person" : "found automatically";
    return `Counterpart, ${how}: ${counterpart ? described(counterpart) : "on another page"}`;
  }
  if (label.dataset.confirmed) return "No counterpart, as a person confirmed.";
  return label.dataset.link && `No link. ${absences[label.dataset.link]}`;
}

function light(label) {
  for (const [element, name] of lit) element.classList.remove(name);
  lit = [];
  about.textContent = "";
  if (!label) return;
  const counterpart = labelOf.get(label.dataset.counterpart);
  lit = [label, counterpart].filter(Boolean).flatMap(partsOf);
  for (const [element, name] of lit) element.classList.add(name);
  about.textContent = [described(label), aboutLink(label, counterpart)].filter(Boolean).join("\n");
}

function pointedAt(target) {
  const mark = target.closest("mark[data-of]");
  return target.closest(".label") || (mark && labelsOf(mark).find((one) => !one.classList.contains("off")));
}

function fits(kind, senses) {
  return (!type.value || kind === type.value) && (!sense.value || senses.some((s) => `${s}.`.startsWith(`${sense.value}.`)));
}

function counted(shown, all) {
  const whole = `${all.toLocaleString("en")} label${all === 1 ? "" : "s"}`;
  return type.value || sense.value ? `${shown.toLocaleString("en")} of ${whole}` : whole;
}

function narrowEntries() {
  const fitting = kinds.map(([kind, ...senses]) => fits(kind, senses));
  const total = { shown: 0, all: 0 };
  for (const entry of entries) {
    let shown = 0;
    let all = 0;
    for (const [kind, number] of entry.dataset.counts.split(" ").filter(Boolean).map((count) => count.split(":"))) {
      all += Number(number);
      if (fitting[kind]) shown += Number(number);
    }
    entry.lastElementChild.textContent = counted(shown, all);
    entry.hidden = only.checked && !shown;
    total.shown += shown;
    total.all += all;
  }
  return total;
}

function narrowLabels() {
  const shown = new Set(labels.filter((label) => fits(label.dataset.type, label.dataset.senses?.split(";") ?? [])));
  for (const label of labels) label.classList.toggle("off", !shown.has(label));
  for (const mark of document.querySelectorAll("mark[data-of]")) {
    mark.classList.toggle("off", !labelsOf(mark).some((label) => shown.has(label)));
  }
  for (const part of document.querySelectorAll(".row, section")) {
    part.hidden = only.checked && !part.querySelector(".label:not(.off)");
  }
  return { shown: shown.size, all: labels.length };
}

function narrow() {
  const { shown, all } = entries.length ? narrowEntries() : narrowLabels();
  const wanted = [type.value, sense.value].filter(Boolean).join(", ");
  count.textContent = wanted ? `${wanted}: ${counted(shown, all)}` : counted(shown, all);
  const choices = Object.entries({ type: type.value, sense: sense.value, only: only.checked ? "yes" : "" });
  const search = new URLSearchParams(choices.filter(([, value]) => value)).toString();
  for (const link of document.querySelectorAll("a.onward")) link.search = search;
  light(null);
}

// The filter goes from page to page in the address.
function takeFilter() {
  const given = new URLSearchParams(location.search);
  for (const list of [type, sense]) {
    const value = given.get(list.id);
    if (!value) continue;
    if (![...list.options].some((option) => option.value === value)) list.add(new Option(`${value} (0)`, value));
    list.value = value;
  }
  if (given.has("only")) only.checked = true;
}

document.addEventListener("mouseover", (event) => light(pointedAt(event.target) || pointedAt(document.activeElement)));
document.addEventListener("focusin", (event) => light(pointedAt(event.target)));
document.addEventListener("focusout", () => light(null));
// Safari gives a button no focus when it is clicked.
document.addEventListener("click", (event) => pointedAt(event.target)?.focus());
document.getElementById("filter").addEventListener("change", narrow);
// After Back, a browser may restore the filter once the script has run.
window.addEventListener("pageshow", () => setTimeout(narrow));
takeFilter();
narrow();
