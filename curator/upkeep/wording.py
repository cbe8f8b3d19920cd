"""Nodes, edges and values in the words of a decision's label."""

import json
from collections.abc import Mapping
from typing import Any

from curator.lifecycle.lineage import Subject
from curator.model.decisions import GraphDecision


def subject(about: Subject, names: Mapping[str, str]) -> str:
    if isinstance(about, str):
        return names.get(about, about)
    return f"{subject(about.source, names)} {about.type} {subject(about.target, names)}"


def value(stated: Any) -> str:
    if isinstance(stated, list):
        return ", ".join(map(value, stated))
    return stated if isinstance(stated, str) else json.dumps(stated, ensure_ascii=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def setting(about: Subject, label: str, name: str, stated: Any, reason: str) -> GraphDecision:
    return GraphDecision(
        kind="set",
        node=about if isinstance(about, str) else None,
        edge=None if isinstance(about, str) else about,
        property=name,
        value=stated,
        label=f"Clear {name} of {label}" if stated is None else f"Set {name} of {label} to {value(stated)}",
        reason=reason,
    )
