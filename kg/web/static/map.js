// Plotly draws and drags the points. The labels are links of our own, so that a keyboard reaches
// them, more of them appear as the map is zoomed, and a name is never read as Plotly's markup.

const [frame, plot, labels, legend, status] = ["map", "plot", "labels", "legend", "status"].map(
  (id) => document.getElementById(id),
);
const WHOLE = { x: 0, y: 0, reach: 1.12 };
const MOST_LABELS = 110;

const response = await fetch("/api/map");
const { fields, points, concepts_in_use: inUse, detail } = await response.json();
if (!response.ok) throw new Error((status.textContent = detail));

const palette = frame.dataset.palette.split(" ");
const groups = [...fields.map((field) => field.name), "Shared by all"].map((name, number) => ({
  name,
  colour: number < fields.length ? palette[number % (palette.length - 1)] : palette.at(-1),
  points: points.filter((point) => (point.field ?? fields.length) === number),
  shown: !history.state?.hidden?.includes(number),
}));
const address = (point) => `/concept?${new URLSearchParams({ id: point.id })}`;
const largest = (points.length < 200 ? 46 : 32) * Math.min(1, frame.clientWidth / 600);
const wanted = frame.dataset.focus;
const around = ({ x, y }) => ({ x, y, reach: points.length < 200 ? 0.7 : 0.3 });
let focus = points.find((point) => point.id === (history.state?.focus ?? wanted));
let view = history.state?.view ?? (focus ? around(focus) : WHOLE);
let saving;

// So that Back finds the map as it was left. Browsers limit how often this may be done.
function remember() {
  const hidden = groups.flatMap((group, number) => (group.shown ? [] : [number]));
  history.replaceState({ ...history.state, view, hidden, focus: focus?.id }, "");
}

function ranges({ x, y, reach }) {
  return [x, y].map((centre) => [centre - reach, centre + reach]);
}

function drawLabels() {
  const { clientWidth: width, clientHeight: height } = frame;
  const boxes = [];
  labels.replaceChildren();
  clearTimeout(saving);
  saving = setTimeout(remember, 300);
  for (const point of new Set(focus ? [focus, ...points] : points)) {
    const across = width * (0.5 + (point.x - view.x) / view.reach / 2);
    const y = height * (0.5 - (point.y - view.y) / view.reach / 2);
    const half = Math.min(point.name.length * 3.4, 110) + 6;
    const x = Math.min(Math.max(across, half), width - half);
    const inside = across > 0 && across < width && y > 10 && y < height - 10;
    const clashes = (box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 24;
    if (!inside || !groups[point.field ?? fields.length].shown || boxes.some(clashes)) continue;
    const link = Object.assign(document.createElement("a"), { href: address(point) });
    link.textContent = point.name;
    link.className = point === focus ? "focus" : boxes.length < 12 ? "major" : "";
    Object.assign(link.style, { left: `${x}px`, top: `${y}px` });
    labels.append(link);
    if (boxes.push({ x, y, half }) === MOST_LABELS) break;
  }
}

function moveTo(next) {
  const [x, y] = ranges((view = next));
  Plotly.relayout(plot, { "xaxis.range": x, "yaxis.range": y });
}

// Zooms about a place given from -1 to 1 across the frame.
function zoom(factor, across = 0, up = 0) {
  const reach = Math.min(2, Math.max(0.01, view.reach * factor));
  const gain = view.reach - reach;
  moveTo(factor ? { x: view.x + across * gain, y: view.y + up * gain, reach } : WHOLE);
}

function follow(change) {
  const [left, right, low, high] = ["x", "y"].flatMap((axis) =>
    [0, 1].map((end) => change[`${axis}axis.range[${end}]`]),
  );
  if (left !== undefined) view = { ...view, x: (left + right) / 2 };
  if (low !== undefined) view = { ...view, y: (low + high) / 2 };
  drawLabels();
}

const [xaxis, yaxis] = ranges(view).map((range) => ({ range, visible: false }));
await Plotly.newPlot(
  plot,
  groups.map((group) => ({
    mode: "markers",
    visible: group.shown,
    x: group.points.map((point) => point.x),
    y: group.points.map((point) => point.y),
    text: group.points.map(({ name, papers }) => {
      const text = name.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      return `${text} (${papers.toLocaleString("en")})`;
    }),
    hoverinfo: "text",
    marker: {
      color: group.colour,
      opacity: 0.72,
      size: group.points.map((point) => 5 + largest * (point.papers / points[0].papers) ** 0.45),
      line: { color: "white", width: 0.5 },
    },
  })),
  { xaxis, yaxis, margin: { l: 0, r: 0, t: 0, b: 0 }, dragmode: "pan", showlegend: false },
  { responsive: true, displayModeBar: false, doubleClick: false, showTips: false },
);
plot.on("plotly_relayout", follow);
plot.on("plotly_relayouting", follow);
plot.on("plotly_click", ({ points: [hit] }) => {
  remember();
  location.assign(address(groups[hit.curveNumber].points[hit.pointIndex]));
});
document.addEventListener("click", remember, true);

// A place on the screen, from -1 to 1 across and up the frame.
function within(x, y) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return [(2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height];
}

// Two fingers zoom. Plotly, which would drag, does not hear of them.
let spread;
for (const type of ["touchstart", "touchmove", "touchend"]) {
  const pinch = (event) => {
    if (event.touches.length !== 2) return (spread = undefined);
    const [one, two] = event.touches;
    const now = Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY) || 1;
    const middle = within((one.clientX + two.clientX) / 2, (one.clientY + two.clientY) / 2);
    if (spread) zoom(spread / now, ...middle);
    spread = now;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener(type, (event) => frame.contains(event.target) && pinch(event), {
    capture: true,
    passive: false,
  });
}

// A name that is on the map is found at once; any other is left to the server's lookup.
const finder = document.getElementById("finder");
finder.querySelector("datalist").append(...points.map((point) => new Option("", point.name)));
finder.addEventListener("submit", (event) => {
  const name = finder.elements.id.value.trim().toLowerCase();
  const found = points.find((point) => point.name.toLowerCase() === name);
  if (!found) return;
  event.preventDefault();
  moveTo(around((focus = found)));
});

frame.addEventListener("click", ({ target }) => target.dataset.zoom && zoom(+target.dataset.zoom));
frame.addEventListener("wheel", (event) => {
  const factor = 1.2 ** Math.max(-1, Math.min(1, event.deltaY / 50));
  zoom(factor, ...within(event.clientX, event.clientY));
  event.preventDefault();
});
frame.addEventListener("keydown", (event) => {
  const factor = { "+": 0.7, "=": 0.7, "-": 1.43, 0: 0 }[event.key];
  const [right, up] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
  if (event.ctrlKey || event.metaKey || event.altKey || (factor ?? right) === undefined) return;
  frame.focus(); // the label that had the focus is about to be redrawn
  const step = view.reach / 3;
  if (factor !== undefined) zoom(factor);
  else moveTo({ ...view, x: view.x + right * step, y: view.y + up * step });
  event.preventDefault();
});

groups.forEach((group, number) => {
  if (!group.points.length) return;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: group.shown });
  box.style.accentColor = group.colour;
  box.addEventListener("change", () => {
    Plotly.restyle(plot, { visible: (group.shown = box.checked) }, [number]).then(drawLabels);
  });
  legend.appendChild(document.createElement("label")).append(box, group.name);
});

drawLabels();
const some = inUse > points.length ? `the ${points.length.toLocaleString("en")} most used of ` : "";
status.textContent = `It shows ${some}${inUse.toLocaleString("en")} concepts.`;
if (wanted && !focus) status.textContent += " The one you asked for is too rare to be among them.";
