import re
from pathlib import Path

import pandas as pd

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_a_dataset_is_its_file(demo):
    values, traits = demo.dataset("survey")
    written = pd.read_csv(demo.home / "demo-files" / "survey.tsv", sep="\t", index_col=0)
    pd.testing.assert_frame_equal(values, written, check_names=False)
    assert sorted(traits) == ["family", "motility"]


def test_a_network_names_its_nodes_by_label_and_key(demo):
    drawn = demo.network("MATCH path = (:Term {id: $id})-[:IS_A]->() RETURN path", id="GO:0004401")
    assert list(drawn.edges(data="type")) == [("Term/GO:0004401", "Term/GO:0016791", "IS_A")]
    assert drawn.nodes["Term/GO:0016791"]["name"] == "phosphatase activity"
    bare = demo.network("MATCH (:Term {id: $id})-[edge:IS_A]->() RETURN edge", id="GO:0004401")
    assert dict(bare.nodes) == dict(drawn.nodes) and list(bare.edges) == list(drawn.edges)


def test_py2neo_is_connected(demo):
    graph = demo.py2neo()
    assert graph.nodes.match("Organism").count() == len(demo.query("organisms"))
    runs = graph.run("MATCH (run:Run) RETURN run.id AS id").to_data_frame()
    assert set(runs["id"]) == set(demo.runs()["run"])


def test_the_manuals_examples_run(demo, curator, tmp_path, monkeypatch):
    (tmp_path / "demo").symlink_to(demo.home)
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL):
        exec(example, names)
    assert names["model"].groups_[0].significant
    assert "fliP" in {names["network"].nodes[gene]["name"] for gene in names["modules"][0].core}
    assert list(names["accepted"]["id"]) == ["holes-5/1"]
