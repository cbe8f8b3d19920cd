// The canvas as a Streamlit component. Streamlit calls this again whenever the data or the theme changes.

export default function ({ parentElement, data, setStateValue }) {
  const host = parentElement.querySelector(".host");
  host.style.height = `${data.height}px`;
  host.dataset.key = data.key;
  // The time makes a second click on the same item a change of state.
  host.report = (item, expand) => setStateValue("clicked", { item, expand, at: Date.now() });
  host.canvas ??= createCanvas(host, {
    name: data.key,
    onSelect: (item) => host.report(item, false),
    onExpand: (item) => host.report(item, true),
  });
  host.canvas.draw(data.picture);
  if (data.selected !== host.selected) host.canvas.select(data.selected);
  host.selected = data.selected;
  return () => {
    host.canvas?.destroy();
    host.canvas = host.selected = undefined;
  };
}
