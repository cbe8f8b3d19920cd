// The canvas of the tour. The whole story is laid out first, so that each node has room and a place that never moves.

export default function ({ parentElement, data }) {
  const host = parentElement.querySelector(".host");
  host.style.height = `${data.height}px`;
  if (!host.canvas) {
    host.canvas = createCanvas(host);
    host.canvas.draw(data.whole);
  }
  host.canvas.draw(data.picture);
  return () => {
    host.canvas?.destroy();
    host.canvas = undefined;
  };
}
