import streamlit as st

from curator.app.fields import view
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
badges = {name: f" :orange-badge[{count:,}]" for name, count in counts.items() if count}
tab = view({name: title + badges.get(name, "") for name, title in TABS.items()}, "upkeep:tab")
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
