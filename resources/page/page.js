
"use strict";
const [type, sense, only, count, about] = ["type", "sense", "only", "count", "about"].map(
  (id) => document.getElementById(id),
);
const labels = [...document.querySelectorAll(".label")];
const key = (element, number) => `${element.closest("[data-text]").dataset.text} ${number}`;
const labelOf = new Map(labels.map((label) => [key(label, label.dataset.number), label]));
const labelsOf = (mark) => mark.dataset.of.split(" ").map((n) => labelOf.get(key(mark, n))).filter(Boolean);
const absences = JSON.parse(about.dataset.absences);
let lit = [];

// Returns the elements that show a relation, each with the class that it gets.
function partsOf(label) {
  const text = label.closest("[data-text]").dataset.text;
  const parts = label.closest("section").querySelectorAll(`[data-text="${text}"] [data-at]`);
  const found = [[label, "lit"]];
  for (const role of ["arg1", "arg2", "signal"]) {
    const pieces = (label.dataset[role] || "").split(";").map((piece) => piece.split("..").map(Number));
    for (const part of parts) {
      const at = Number(part.dataset.at);
      if (!pieces.some(([start, end]) => start <= at && at < end)) continue;
      found.push([part, role]);
      if (role !== "signal" && label.classList.contains("guessed")) found.push([part, "guessed"]);
    }
  }
  return found;
}

function described(label) {
  return [
    label.dataset.type,
    label.dataset.senses?.replaceAll(";", "; "),
    !label.dataset.arg1 && !label.dataset.arg2 && "no arguments are marked",
    label.classList.contains("model") && "labelled by a model",
    label.classList.contains("guessed") && "arguments guessed by a model",
    // Isolated, since a note may run right to left.
    label.dataset.note && `\u2068${label.dataset.note}\u2069`,
  ].filter(Boolean).join(" · ");
}

function aboutLink(label, counterpart) {
  if (counterpart) {
    const how = label.dataset.confirmed ? "confirmed by a person" : "found automatically";
    return `Counterpart, ${how}: ${described(counterpart)}`;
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

function narrow() {
  const fits = (label) =>
    (!type.value || label.dataset.type === type.value) &&
    (!sense.value || (label.dataset.senses || "").split(";").some((s) => `${s}.`.startsWith(`${sense.value}.`)));
  const shown = new Set(labels.filter(fits));
  for (const label of labels) label.classList.toggle("off", !shown.has(label));
  for (const mark of document.querySelectorAll("mark[data-of]")) {
    mark.classList.toggle("off", !labelsOf(mark).some((label) => shown.has(label)));
  }
  for (const part of document.querySelectorAll(".row, section")) {
    part.hidden = only.checked && !part.querySelector(".label:not(.off)");
  }
  const wanted = [type.value, sense.value].filter(Boolean).join(", ");
  const all = `${labels.length.toLocaleString("en")} label${labels.length === 1 ? "" : "s"}`;
  count.textContent = wanted ? `${wanted}: ${shown.size.toLocaleString("en")} of ${all}` : all;
  light(null);
}

document.addEventListener("mouseover", (event) => light(pointedAt(event.target) || pointedAt(document.activeElement)));
document.addEventListener("focusin", (event) => light(pointedAt(event.target)));
document.addEventListener("focusout", () => light(null));
// Safari gives a button no focus when it is clicked.
document.addEventListener("click", (event) => pointedAt(event.target)?.focus());
document.getElementById("filter").addEventListener("change", narrow);
narrow();
