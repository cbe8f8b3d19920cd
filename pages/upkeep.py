import streamlit as st

from curator.app.navigation import link
from curator.app.session import current_space, remembered
from curator.app.upkeep import conflicts, duplicates, health, leftovers, proposal, record

TABS = {
    "duplicates": "Duplicates",
    "conflicts": "Conflicts",
    "stale": "Stale edges",
    "orphans": "Orphans",
    "outdated": "Outdated documents",
    "decisions": "Decisions",
    "health": "Health",
}

st.title("Upkeep")
space = current_space()
counts = remembered("upkeep:attention", space.upkeep.attention, space.variant)
tab = st.query_params.get("tab", "")
st.session_state["upkeep:tab"] = tab = tab if tab in TABS else "duplicates"
st.segmented_control(
    "Section",
    list(TABS),
    format_func=lambda name: TABS[name] + (f" :orange-badge[{counts[name]:,}]" if counts.get(name) else ""),
    required=True,
    key="upkeep:tab",
    on_change=lambda: st.query_params.update(tab=st.session_state["upkeep:tab"]),
    label_visibility="collapsed",
)
proposal.show(space)

if tab == "health":
    health.show(space)
elif not space.stores.ledger.head():
    st.info("There is nothing to keep clean yet. Duplicates, conflicts and leftovers show here once documents are in.")
    link("documents", "Add documents")
elif tab == "duplicates":
    duplicates.show(space)
elif tab == "conflicts":
    conflicts.show(space, counts["conflicts"])
elif tab == "stale":
    leftovers.stale(space)
elif tab == "orphans":
    leftovers.orphans(space)
elif tab == "outdated":
    leftovers.outdated(space, counts["outdated"])
else:
    record.show(space)
