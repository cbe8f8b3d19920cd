// The offline page: the canvas, and beside it the evidence for whatever is selected.

const { picture, evidence } = JSON.parse(document.getElementById("data").textContent);
const quotes = new Map(Object.entries(evidence));
const canvas = createCanvas(document.getElementById("graph"), { onSelect: (item) => show(item?.id) });

function figure({ document: source, note, before, text, after }) {
  const caption = element("figcaption", "", source, element("small", "", note));
  return element("figure", "", caption, element("div", "curator-text", before, element("mark", "", text), after));
}

function show(id) {
  const about = canvas.describe(id);
  const hint = `Click a node or an edge to see ${quotes.size ? "where it came from" : "its details"}.`;
  const heading = about ? [element("h2", "", about.title)] : [];
  const lines = (about?.lines ?? [hint]).map((line) => element("p", "", line));
  document.getElementById("evidence").replaceChildren(...heading, ...lines, ...(quotes.get(id) ?? []).map(figure));
}

function paint() {
  followTheme(document.body);
  canvas.draw(picture);
}

document.getElementById("names").append(...picture.nodes.map((node) => new Option(node.type, node.name)));
document.getElementById("find").addEventListener("input", ({ target }) => {
  const typed = target.value.trim().toLowerCase();
  const names = picture.nodes.map((node) => node.name.toLowerCase());
  const at = names.includes(typed) ? names.indexOf(typed) : names.findIndex((name) => typed && name.includes(typed));
  canvas.select(picture.nodes[at]?.id);
  show(picture.nodes[at]?.id);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
paint();
show(null);
