// Shows the check of this table's game, or of a file. Its words are in the page, for translation.

import { check, isRecord } from "./check.js";
import { recall } from "./memory.js";

const LARGEST_FILE = 100e6;
const one = (selector) => document.querySelector(selector);
const { record: address, table } = one("[data-check]").dataset;
const [verdict, list, totals, draws] = ["verdict", "findings", "totals", "draws"].map((name) => one(`[data-${name}]`));
let latest = 0;

function spell(value) {
  if (typeof value === "number") return value.toLocaleString(document.documentElement.lang, { useGrouping: true });
  if (Array.isArray(value)) return value.map(spell).join(", ");
  return typeof value === "string" ? value : `${JSON.stringify(value)}`;
}

function say(name, values) {
  const { textContent } = one("[data-words]").content.getElementById(name);
  return textContent.replace(/\{(\w+)\}/g, (_, key) => spell(values[key]));
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function announce(tone, heading, line = "") {
  verdict.replaceChildren(make("div", `notice ${tone}`, make("h2", "", say(heading)), make("p", "", line)));
  list.hidden = totals.hidden = draws.hidden = true;
}

function showFinding({ name, result, values }, record) {
  const text = make("span", "grow", make("span", "visually-hidden", `${say(result)} `), say(`${name}-${result}`, values));
  if (result === "bad" && name.startsWith("draws") && Number.isInteger(values.move) && record.id === table) {
    text.append(" ", Object.assign(make("a", "", say("replay")), { href: `../replay/${values.move}/` }));
  }
  return make("li", result, text);
}

function showTotals(rolls) {
  const sums = Array.from({ length: 11 }, (_, place) => place + 2);
  const times = sums.map((sum) => rolls.filter(({ value: [a, b] }) => a + b === sum).length);
  const rows = sums.map((sum, place) => {
    const average = Math.round((rolls.length * (6 - Math.abs(sum - 7))) / 3.6) / 10;
    const heading = Object.assign(make("th", "", sum), { scope: "row" });
    const row = make("tr", "", heading, make("td", "", spell(times[place])), make("td", "", spell(average)));
    row.style.setProperty("--share", times[place] / Math.max(...times));
    return row;
  });
  totals.querySelector("tbody").replaceChildren(...rows);
  totals.hidden = !rolls.length;
}

function show(record, id) {
  const memory = recall(spell(id));
  const when = memory && new Date(memory.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const { passed, findings, worked } = check(record, memory && { ...memory, when });
  announce(passed ? "success" : "error", passed ? "passed" : "failed", say("game", { title: record.title, moves: record.moves.length }));
  list.replaceChildren(...findings.map((finding) => showFinding(finding, record)));
  draws.querySelector("div").textContent = worked.map((draw) => say(draw.kind, draw)).join("\n");
  list.hidden = draws.hidden = false;
  if (passed) showTotals(worked.filter(({ kind }) => kind === "roll"));
}

async function run(reading, trouble, id) {
  const mine = ++latest;
  announce("", "working");
  const record = await reading.catch(() => null);
  if (mine !== latest) return;
  if (isRecord(record)) show(record, id ?? record.id);
  else announce("warning", "unchecked", say(trouble));
}

one("#file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  if (file.size > LARGEST_FILE) await run(Promise.resolve(), "too-large");
  else await run(file.text().then(JSON.parse), "unreadable");
  verdict.scrollIntoView({ block: "center" });
  // Or choosing the same file again, after editing it, would leave the old verdict standing.
  target.value = "";
});

if (address) run(fetch(address).then((response) => response.json()), "unreachable", table);
