// Brings parts of other pages into this one: search results, evidence and branches.
// The server has escaped all text, and no markup is put together here.

async function fetchPart(address, signal) {
  try {
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[data-part]") ?? `The server answered ${response.status}.`;
  } catch {
    return "The server does not answer.";
  }
}

async function fill(details) {
  const slot = details.querySelector("[data-slot]");
  if (!details.open || !details.dataset.load || slot.matches(":has([data-part]:not(.notice))")) return;
  slot.replaceChildren("Loading…");
  slot.replaceChildren(await fetchPart(details.dataset.load));
}

document.addEventListener("toggle", (event) => fill(event.target), true);
document.querySelectorAll("details[open]").forEach(fill);

const form = document.querySelector("[role=search]");
const box = form.querySelector("input");
const hits = form.querySelector(".hits");
let pending;

function close() {
  pending?.abort();
  hits.hidden = true;
}

box.addEventListener("input", async () => {
  if (!box.value.trim()) return close();
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const part = await fetchPart(`/search?${new URLSearchParams({ q: box.value, limit: 5 })}`, signal);
  if (signal.aborted) return;
  hits.replaceChildren(part);
  hits.hidden = false;
  form.querySelector("[role=status]").textContent = `${hits.querySelectorAll("a").length} results`;
});

form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !hits.hidden) {
    const stops = [box, ...hits.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    event.preventDefault();
  } else if (event.key === "Escape") {
    box.focus();
    close();
  }
});

for (const leaving of ["click", "focusin"]) {
  document.addEventListener(leaving, (event) => form.contains(event.target) || close());
}

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    box.focus();
    box.select();
    event.preventDefault();
  }
});
