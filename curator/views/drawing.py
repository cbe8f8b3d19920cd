"""What a browser needs to draw a picture: the script, its styles and the picture as vis-network's data."""

import importlib.util
import math
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from .picture import Line, Picture


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


@cache
def script() -> str:
    """JavaScript that defines `createCanvas`, `element` and `followTheme`, and needs no network."""
    bundle = (_pyvis_folder() / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text(encoding="utf-8")
    bundle = bundle.partition("//# sourceMappingURL")[0]
    # A private `exports` keeps the bundle away from the page's globals and from a notebook's module loader.
    return f"function loadVis() {{ const exports = {{}}, module = {{}};\n{bundle}\nreturn exports; }}\n" + "\n".join(
        map(asset, ("layout.js", "canvas.js"))
    )


def styles() -> str:
    """CSS for the canvas and for highlighted text."""
    return asset("canvas.css")


def payload(picture: Picture) -> dict[str, Any]:
    """The picture as the JSON that the script's `draw` takes."""
    node, edge, physics = _pyvis("node").Node, _pyvis("edge").Edge, _pyvis("physics").Physics()
    physics.use_force_atlas_2based(
        {"gravity": -90, "central_gravity": 0.012, "spring_length": 120, "spring_strength": 0.09, "damping": 0.5}
        | {"overlap": 0}
    )
    bends = _bends(picture.edges)
    return {
        "nodes": [
            node(dot.id, "dot", _short(dot.label), name=dot.label, type=dot.type, kind=dot.kind, details=dot.details)
            .options
            for dot in picture.nodes
        ],
        "edges": [
            edge(
                line.source,
                line.target,
                id=line.id,
                label="\n".join(_short(part, 36) for part in (line.label, line.change) if part),
                type=line.label,
                kind=line.kind,
                details=line.details,
                **bends[line.id],
            ).options
            for line in picture.edges
        ],
        "physics": {"solver": physics.solver, "forceAtlas2Based": vars(physics.forceAtlas2Based)},
        # Pairs, since JavaScript reorders keys that look like numbers.
        "colours": list(picture.colours.items()),
        "legend": list(picture.legend.items()),
        "banner": picture.banner,
        "leftOut": picture.left_out,
    }  # fmt: skip


def _bends(lines: tuple[Line, ...]) -> dict[str, dict[str, Any]]:
    """Fans out the edges that share their ends, whichever way they point."""
    bundles: defaultdict[frozenset[str], list[Line]] = defaultdict(list)
    for line in sorted(lines):
        bundles[frozenset((line.source, line.target))].append(line)
    bends: dict[str, dict[str, Any]] = {}
    for bundle in bundles.values():
        for position, line in enumerate(bundle):
            if line.source == line.target:
                bends[line.id] = {"selfReference": _loop(position, len(bundle))}
                continue
            bend = (position - (len(bundle) - 1) / 2) * min(0.36, 1.6 / len(bundle))
            side = "curvedCW" if (bend > 0) == (line.source < line.target) else "curvedCCW"
            bends[line.id] = {"smooth": {"enabled": bend != 0, "type": side, "roundness": abs(bend)}}
    return bends


def _loop(position: int, loops: int) -> dict[str, float]:
    """Loops stand in pairs, left and right above the node, each pair a line of text higher. An odd one is on top."""
    pairs, (row, left) = loops // 2, divmod(position, 2)
    angle = math.pi / 2 if row == pairs else math.asin(0.9 * (row + 0.5) / pairs)
    return {"size": max(20, 15 * pairs - 10), "angle": math.pi - angle if left else angle}


def _short(label: str, width: int = 30) -> str:
    label = " ".join(label.split())
    return label if len(label) <= width else f"{label[: width - 1]}…"


def _pyvis_folder() -> Path:
    spec = importlib.util.find_spec("pyvis")
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def _pyvis(name: str) -> Any:
    """One of pyvis's self-contained modules. Importing the package would load IPython and NetworkX as well."""
    spec = importlib.util.spec_from_file_location(f"pyvis.{name}", _pyvis_folder() / f"{name}.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
