"""Each format is read back by a library that had no part in writing it."""

import csv
import json
import os
import re
from pathlib import Path

import networkx
import openpyxl
import pytest
import rdflib
from rdflib import PROV, RDF, RDFS

import curator
from curator.cli.main import main
from curator.exports import files, html, sheets
from curator.model.value import now
from tests import kit
from tests.kit import put

TERMS = rdflib.Namespace("urn:curator:terms:")
FORMATS = list(files.FORMATS)


def read(path):
    """{(source, type, target): disputed}"""
    if path.suffix in (".graphml", ".json"):
        graph = network(path)
        name = dict(graph.nodes(data="name"))
        return {(name[s], e["type"], name[t]): e["disputed"] for s, t, e in graph.edges(data=True) if "status" in e}
    if path.suffix in (".csv", ".xlsx"):
        return {(row["source"], row["type"], row["target"]): str(row["disputed"]) == "True" for row in rows(path)}
    if path.suffix == ".html":
        picture = page_data(path)["picture"]
        name = {node["id"]: node["name"] for node in picture["nodes"]}
        return {(name[e["from"]], e["type"], name[e["to"]]): e["kind"] == "disputed" for e in picture["edges"]}
    graph, found = rdflib.Graph().parse(path), {}
    for edge in graph.subjects(RDF.type, RDF.Statement):
        source, target = (str(graph.value(graph.value(edge, end), RDFS.label)) for end in (RDF.subject, RDF.object))
        found[source, graph.value(edge, RDF.predicate).split(":")[-1], target] = bool(graph.value(edge, TERMS.disputed))
    return found


def quotes(path):
    """{(document, revision, quote)} for whole sentences."""
    if path.suffix in (".graphml", ".json"):
        graph = network(path)
        stated = [(graph.nodes[s], graph.nodes[t]) for s, t, type in graph.edges(data="type") if type == "STATED_IN"]
        found = {(version["document"], version["revision"], fact["quote"]) for fact, version in stated}
    elif path.suffix in (".csv", ".xlsx"):
        found = {(row["document"], int(row["revision"]), row["quote"]) for row in rows(path, "Facts")}
    elif path.suffix == ".html":
        cited = (quote for group in page_data(path)["evidence"].values() for quote in group)
        found = {(quote["document"], int(quote["note"].split()[1]), quote["text"]) for quote in cited}
    else:
        graph, found = rdflib.Graph().parse(path), set()
        for fact in graph.objects(None, PROV.wasDerivedFrom):
            version = graph.value(fact, PROV.wasQuotedFrom)
            document = graph.value(graph.value(version, PROV.specializationOf), RDFS.label)
            found.add((str(document), graph.value(version, TERMS.revision).value, str(graph.value(fact, PROV.value))))
    return {one for one in found if one[2].endswith(".")}


def network(path):
    if path.suffix == ".json":
        return networkx.node_link_graph(json.loads(path.read_bytes()))
    return networkx.read_graphml(path, force_multigraph=True)


def rows(path, sheet="Edges"):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
    head, *body = openpyxl.load_workbook(path)[sheet].values
    return [dict(zip(head, row, strict=True)) for row in body]


def page_data(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text(encoding="utf-8"), re.S)[1])


@pytest.fixture(scope="module")
def story():
    """A space, and a moment before its update, retraction and merge."""
    with kit.open_space(space="团队 a/b") as space:
        put(space, "a", "Ada works for Orrin. Bo lives in Oslo. Oak invested in Fern in round A with 5.")
        put(space, "gone", "Zed lives in Rome.")
        before = now()
        put(space, "a", "Ada works for Orrin. Oak invested in Fern in round A with 5.")
        put(space, "b", "Ada works for Fern. Oak Fund invested in Fern in round A with 7. Cy mentors Ada.")
        space.retract("gone")
        space.execute(space.upkeep.merge("Oak Fund", "Oak"))
        yield space, before


@pytest.mark.parametrize("extension", FORMATS)
def test_a_format_holds_the_graph_and_sources_of_the_moment(story, tmp_path, extension):
    (space, before), path = story, tmp_path / f"graph.{extension}"
    assert read(space.export(path, sources=True)) == {
        ("Ada", "WORKS_FOR", "Orrin"): True,
        ("Ada", "WORKS_FOR", "Fern"): True,
        ("Oak", "INVESTED_IN", "Fern"): True,
        ("Cy", "MENTORS", "Ada"): False,
    }
    assert quotes(path) == {
        ("a", 2, "Ada works for Orrin."),
        ("a", 2, "Oak invested in Fern in round A with 5."),
        ("b", 1, "Ada works for Fern."),
        ("b", 1, "Oak Fund invested in Fern in round A with 7."),
        ("b", 1, "Cy mentors Ada."),
    }
    assert ("Bo", "LIVES_IN", "Oslo") in read(space.export(path, all=True))

    past = read(space.export(path, as_of=before, sources=True))
    assert len(past) == 4 and ("Zed", "LIVES_IN", "Rome") in past and not any(past.values())
    assert {cited[:2] for cited in quotes(path)} == {("a", 1), ("gone", 1)}
    assert [file.name for file in tmp_path.iterdir()] == [path.name]


def test_orphans_and_quotes_are_passed_on_only_when_asked_for(story, tmp_path):
    space, _ = story
    text = space.export(tmp_path / "graph.json").read_text(encoding="utf-8")
    assert "Zed" not in text and "works for" not in text
    assert "Zed" in space.export(tmp_path / "graph.json", all=True).read_text(encoding="utf-8")


def test_what_a_failed_operation_half_wrote_is_left_out(space, tmp_path):
    put(space, "a", "Ada works for Orrin.")
    space.executor.on_stage = lambda stage: 1 / (stage != "GRAPH_APPLIED")
    space.ingest(kit.doc("b", "Bo lives in Oslo."))
    assert "Bo LIVES_IN Oslo" in kit.edges(space)
    assert list(read(space.export(tmp_path / "graph.csv"))) == [("Ada", "WORKS_FOR", "Orrin")]


def test_turtle_asserts_only_supported_edges(story, tmp_path):
    graph = rdflib.Graph().parse(story[0].export(tmp_path / "graph.ttl", all=True))
    for edge in graph.subjects(RDF.type, RDF.Statement):
        triple = tuple(graph.value(edge, part) for part in (RDF.subject, RDF.predicate, RDF.object))
        assert (triple in graph) == (str(graph.value(edge, TERMS.status)) == "supported")
    assert set(map(str, graph.objects(None, TERMS.status))) == {"supported", "stale"}


def test_networkx_gets_what_the_json_file_holds(story, tmp_path):
    space, _ = story
    graph, written = space.to_networkx(all=True), network(space.export(tmp_path / "graph.json", all=True))
    assert dict(graph.nodes) == dict(written.nodes) and dict(graph.edges) == dict(written.edges)
    assert graph.number_of_edges() == 5


NAMES = ["=1+1", "<b>", "![](http://localhost/x)", "<r>&</r>", 'a"b\\c\x01d', "＠张三", "00007", "</script>"]
VALUES = {
    "id": "-1+1",
    "type": 12345678901234567,
    "a <b>.": 0.5,
    "long": "😀" * 20_000,
    "tags": ["x", "y"],
    "on": False,
}


class Odd:
    def extract(self, passage):
        entities = [curator.EntityCandidate(key=name, type="公司 <&>.", name=name) for name in NAMES]
        entities[0] = entities[0].replace(properties=VALUES)
        link = {"type": "LINKS", "target": NAMES[0], "quote": passage.chunk.text, "properties": VALUES}
        relations = [curator.RelationCandidate(source=name, **link) for name in NAMES[1:2]]
        relations += [relations[0].replace(source=name, properties={}) for name in NAMES[2:]]
        return curator.Candidates(entities=entities, relations=relations)


@pytest.fixture(scope="module")
def odd():
    kinds = dict(zip(VALUES, ("string", "integer", "number", "string", "list", "boolean"), strict=True))
    links = {"source": "公司 <&>.", "target": "公司 <&>.", "properties": kinds}
    with curator.open(":memory:", extractor=Odd()) as space:
        space.set_schema({"entities": {"公司 <&>.": {"properties": kinds}}, "relations": {"LINKS": links}})
        put(space, "=文档 <1>.md", " \r\n".join(NAMES))
        yield space


@pytest.mark.parametrize("extension", FORMATS)
def test_names_stay_text(odd, tmp_path, extension):
    found = read(odd.export(tmp_path / f"graph.{extension}", sources=True))
    names = [name.replace("\x01", "␁") if extension in ("graphml", "csv", "xlsx") else name for name in NAMES]
    names = [f"'{name}" if extension == "csv" and name[0] in "=＠" else name for name in names]
    assert set(found) == {(name, "LINKS", names[0]) for name in names[1:]}


def test_properties_keep_their_types_and_leave_the_fields_alone(odd, tmp_path):
    graph = network(odd.export(tmp_path / "graph.graphml"))
    [node] = [node for node in graph.nodes.values() if node["name"] == NAMES[0]]
    assert node["type"] == "公司 <&>."
    assert {name: node[f"properties.{name}"] for name in VALUES} == VALUES | {"tags": "x; y"}
    stated = {getattr(value, "value", None) for value in rdflib.Graph().parse(odd.export(tmp_path / "a.ttl")).objects()}
    assert stated >= {"-1+1", 12345678901234567, 0.5, "x", "y", False, VALUES["long"]}


def test_spreadsheets_hold_no_formula_and_fit_excel(odd, tmp_path):
    path = odd.export(tmp_path / "graph.xlsx", sources=True)
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    [row] = [row for row in rows(path, "Nodes") if row["name"] == NAMES[0]]
    assert row["properties.type"] == "12345678901234567" and row["properties.on"] is False
    assert row["properties.long"].endswith("[cut]") and len(row["properties.long"].encode("utf-16-le")) <= 2 * 32_767

    path = odd.export(tmp_path / "graph.csv", sources=True)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert not [value for row in rows(path) for value in row.values() if value.startswith(tuple("=+-@"))]


def test_rows_past_a_sheet_go_on_in_the_next(story, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 4)
    path = story[0].export(tmp_path / "graph.xlsx")
    assert [len(rows(path, sheet)) for sheet in ("Edges", "Edges 2")] == [3, 1]


def test_a_page_says_what_it_leaves_out(story, tmp_path, monkeypatch):
    monkeypatch.setattr(html, "MOST_NODES", 2)
    data = page_data(story[0].export(tmp_path / "graph.html"))
    assert "2 of 5 nodes" in data["picture"]["leftOut"]
    assert len(data["evidence"]) == 3 and all(data["evidence"].values())


def test_a_failed_export_leaves_the_old_file_whole(story, space, tmp_path, monkeypatch):
    path = tmp_path / "graph.csv"
    path.write_bytes(b"old")

    def fill_the_disk(snapshot, file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    def locked(*_):
        raise PermissionError(13, "Access is denied")

    with pytest.raises(curator.InputError, match="nothing to export"):
        space.export(path)
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(curator.StorageError, match="open in another program, such as Excel"):
        story[0].export(path)
    monkeypatch.setitem(files.FORMATS, "csv", files.FORMATS["csv"]._replace(write=fill_the_disk))
    with pytest.raises(curator.StorageError, match="No space left"):
        story[0].export(path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"graph.csv": b"old"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_file_stays_private(story, tmp_path):
    (tmp_path / "graph.csv").touch(0o600)
    assert story[0].export(tmp_path / "graph.csv").stat().st_mode & 0o777 == 0o600


def test_the_command(tmp_path, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["export", *map(str, arguments), "--workspace", str(tmp_path / "kb"), "--json"])
        return ended.value.code, json.loads(capsys.readouterr().out)

    with kit.open_space(tmp_path / "kb") as space:
        put(space, "a", "Ada works for Orrin.")
    path = tmp_path / "图.CSV"
    assert run(path, "--sources") == (0, {"file": str(path), "bytes": path.stat().st_size})
    assert "Ada works for Orrin." in path.read_text(encoding="utf-8")
    for arguments, cause in [
        ([tmp_path / "graph.pdf"], "names no format"),
        ([tmp_path / "no" / "graph.csv"], "folder exists"),
        ([path, "--as-of", "last week"], "not an ISO time"),
        ([path, "--as-of", "2001-01-01"], "Try a later moment"),
    ]:
        status, answer = run(*arguments)
        assert status == 1 and cause in answer["error"]
