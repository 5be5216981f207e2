// The review desk. Each act is sent at once, in order, and shows only when the server has it.

if (location.hash.startsWith("#token=")) {
  localStorage.token = location.hash.slice("#token=".length);
  history.replaceState(history.state, "", location.pathname + location.search);
}

const trouble = document.querySelector("#trouble");
const paper = document.querySelector("#record")?.dataset.paper;
let acts = Promise.resolve();
let unsent = 0;
let failures = 0;

// After a failure, the keys that were pressed meanwhile must not finish a record that lacks it.
function inTurn(act) {
  const before = failures;
  unsent++;
  acts = acts
    .then(() => failures === before && ((trouble.hidden = true), act()))
    .catch((error) => {
      failures++;
      trouble.textContent = error.message;
      trouble.hidden = false;
      trouble.scrollIntoView({ block: "nearest" });
    })
    .then(() => unsent--);
}

async function send(address, content) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${localStorage.token}` };
  const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(content) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

const correct = (...corrections) => send("/api/corrections", corrections);
const search = async (q) => (await fetch(`/api/headings?${new URLSearchParams({ q })}`)).json();
// It never resolves, so that a key pressed while the next page loads does nothing to this one.
const leave = (address) => new Promise(() => ((unsent = -Infinity), address ? location.assign(address) : location.reload()));

addEventListener("beforeunload", (event) => unsent > 0 && event.preventDefault());

async function withdraw(row) {
  if (row.dataset.key) await send("/api/undo", { key: row.dataset.key });
  Object.assign(row.dataset, { key: "", verdict: "" });
}

async function judge(row, verdict) {
  if (row.dataset[verdict]) await withdraw(row);
  const asked = row.dataset[verdict] ? JSON.parse(row.dataset[verdict]) : { action: verdict, concept: row.dataset.concept, paper };
  const [{ key }] = await correct(asked);
  Object.assign(row.dataset, { key, verdict });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button, a[data-press]");
  const { act, undo, then, confirm: question } = button?.dataset ?? {};
  if (act) inTurn(() => judge(button.closest("li"), act));
  if (undo && (!question || confirm(question))) inTurn(() => send("/api/undo", { key: undo }).then(() => leave(then)));
  if (button?.id === "finish") inTurn(() => correct({ action: "finish", paper }).then(() => leave(then)));
});

const queue = document.querySelector(".queue");
let current = queue?.firstElementChild;
current?.focus({ preventScroll: true });
queue?.addEventListener("focusin", ({ target }) => (current = target.closest("li")));

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, row] = [event.key.toLowerCase(), current];
  const control = [...document.querySelectorAll("[data-press]")].find((each) => each.dataset.press === key);
  const verdict = row && { a: "accept", r: "reject" }[key];
  if (control?.matches("input")) control.focus();
  else if (control?.matches("a")) inTurn(() => leave(control.href));
  else if (control) control.click();
  else if (row && key === "u") inTurn(() => withdraw(row));
  else if (row && key === "arrowup") row.previousElementSibling?.focus();
  else if (verdict || (row && key === "arrowdown")) row.nextElementSibling?.focus();
  else return;
  if (verdict) inTurn(() => judge(row, verdict));
  event.preventDefault();
});

const box = document.querySelector("#heading");
const choices = document.querySelector("#choices");
let found = Promise.resolve([]);
let chosen = 0;

function add({ id, name }) {
  let row = [...queue.children].find((each) => each.dataset.concept === id);
  if (!row) {
    row = queue.appendChild(document.querySelector("template").content.firstElementChild.cloneNode(true));
    row.dataset.concept = id;
    row.querySelector("b").textContent = name;
  }
  return judge(row, "accept");
}

function closeChoices() {
  [box.value, found] = ["", Promise.resolve([])];
  choices.replaceChildren();
  box.blur();
  current?.focus();
}

async function showChoices() {
  const [asked, hits] = [found, await found];
  if (asked !== found) return;
  chosen = Math.max(0, Math.min(chosen, hits.length - 1));
  choices.replaceChildren(...hits.map((hit, place) => {
    const item = document.createElement("li");
    item.textContent = hit.label === hit.name ? hit.name : `${hit.name} (${hit.label})`;
    item.ariaCurrent = place === chosen;
    item.onclick = () => (inTurn(() => add(hit)), closeChoices());
    return item;
  }));
}

box?.addEventListener("input", () => {
  [found, chosen] = [search(box.value), 0];
  showChoices();
});
box?.addEventListener("keydown", (event) => {
  const [step, hits, place, typed] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], found, chosen, box.value];
  if (event.key === "Enter" && typed) {
    inTurn(async () => {
      const hit = (await hits)[place];
      if (!hit) throw new Error(`No heading is called “${typed}”.`);
      await add(hit);
    });
  }
  if (event.key === "Enter" || event.key === "Escape") closeChoices();
  if (!step) return;
  chosen += step;
  showChoices();
  event.preventDefault();
});

const editor = document.querySelector(".editor");
editor?.addEventListener("input", async ({ target }) => {
  target.list?.replaceChildren(...(await search(target.value)).map(({ name }) => new Option(name)));
});
editor?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { action } = event.target.dataset;
  const [{ concept, parents }, value] = [editor.dataset, event.target.elements.value?.value];
  const moves = [...JSON.parse(parents).map((parent) => ({ action: "reject", concept, parent })), { action: "accept", concept, parent: value }];
  const asked = action === "move" ? moves : [{ action, concept, value }];
  inTurn(() => correct(...asked).then(() => leave(action === "reject" && "/corrections")));
});
