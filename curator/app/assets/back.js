// Keeps the browser's Back button true. Streamlit adds an entry to the history for the page and for each change of
// its query, so one click leaves several, and some mix the old page with the new query. Here a click leaves one.
{
  let acted = false;
  for (const type of ["click", "keydown"]) addEventListener(type, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false));
  history.pushState = (...entry) => {
    History.prototype[acted ? "pushState" : "replaceState"].apply(history, entry);
    acted = false;
  };
}

// Streamlit keeps the query when the menu's link to the present page is clicked, so "Review" would not leave a task.
addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.('[data-testid="stSidebarNavLink"][aria-current="page"]');
    const query = new URLSearchParams(location.search);
    if (!link || query.size < 2 || !query.has("space")) return;
    event.preventDefault();
    event.stopPropagation();
    history.pushState({}, "", `?${new URLSearchParams({ space: query.get("space") })}`);
    dispatchEvent(new PopStateEvent("popstate"));
  },
  true,
);
