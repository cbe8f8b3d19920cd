// Highlighted text in a box that scrolls to the first mark. The HTML was escaped by curator.views.highlight.

export default function ({ parentElement, data }) {
  const box = parentElement.querySelector(".host");
  followTheme(box);
  box.classList.add("curator-text");
  box.tabIndex = 0;
  box.style.maxHeight = `${data.height}px`;
  if (box.shown === data.html) return;
  box.innerHTML = box.shown = data.html;
  // In a closed tab or expander the box has no size until it is opened.
  const observer = new ResizeObserver(() => {
    if (!box.clientHeight) return;
    box.scrollTop = (box.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 3;
    observer.disconnect();
  });
  observer.observe(box);
}
