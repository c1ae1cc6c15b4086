import pytest

from phenoloom.loaders.go import MAX_DEPTH, read_go
from phenoloom.schema.records import Links, TermRecord
from tests.loaders.samples import EC2GO, KEGG_REACTION2GO, OBO


def ontology(parents):
    return "".join(
        f"[Term]\nid: GO:{term:07}\nnamespace: biological_process\n"
        + "".join(f"is_a: GO:{parent:07}\n" for parent in above)
        for term, above in parents.items()
    )


def test_faulty_dates_definitions_and_xrefs_do_not_stop_an_ontology(write):
    parsed = read_go(write(OBO))
    assert [term.id for term in parsed.record.terms] == ["GO:0000001", "GO:0000002", "GO:0000003"]
    assert (parsed.release, parsed.rows, parsed.skipped) == ("2030-01-02", 4, {"not a GO term": 1})
    assert parsed.notes == []


def test_only_is_a_part_of_and_the_xrefs_that_imply_a_term_are_kept(write):
    root, term, obsolete = read_go(write(OBO)).record.terms
    assert root.ecs == ("1.-.-.-",)
    assert term == TermRecord(
        "GO:0000002",
        "3',5'-cyclase \"A\"",
        "molecular_function",
        is_a=("GO:0000001",),
        part_of=("GO:0000001",),
        alt_ids=("GO:0000012",),
        ecs=("1.1.1.1", "2.1.1.267", "2.3.-.-", "4.1.1.n2"),
        reactions=("R00001", "R00002"),
    )
    assert obsolete.obsolete and obsolete.replaced_by == ("GO:0000002",)


def test_ec2go_is_many_to_many_with_one_spelling_of_a_class(write):
    parsed = read_go(write(EC2GO))
    pairs = [("1.-.-.-", "GO:0000001"), ("1.1.1.1", "GO:0000002"), ("1.1.1.1", "GO:0000003")]
    assert parsed.record == Links("Enzyme", "Term", pairs)
    assert (parsed.release, parsed.rows, parsed.skipped.total()) == ("2030-01-02", 5, 1)


@pytest.mark.parametrize("prefix", ["KEGG_REACTION:", "KEGG:"])
def test_kegg_reaction2go_links_reactions_to_terms(write, prefix):
    parsed = read_go(write(KEGG_REACTION2GO.replace("KEGG_REACTION:", prefix)))
    pairs = [("R00001", "GO:0000002"), ("R00001", "GO:0000001"), ("R00002", "GO:0000002")]
    assert parsed.record == Links("Reaction", "Term", pairs)
    assert (parsed.format, parsed.release) == ("kegg_reaction2go", "2030/01/02")
    assert (parsed.rows, parsed.skipped) == (4, {"not a mapping to a GO term": 1})


@pytest.mark.parametrize("cycle", [{2: [2, 1]}, {2: [1, 3], 3: [2], 4: [3]}])
def test_a_cycle_is_refused_by_a_term_that_is_in_it(refusal, cycle):
    message = refusal(read_go, ontology({1: [], **cycle}))
    assert "2 is its own ancestor" in message or "3 is its own ancestor" in message


def test_the_limit_on_depth(write, refusal):
    chain = {term: [term - 1] if term else [] for term in range(MAX_DEPTH)}
    assert len(read_go(write(ontology(chain))).record.terms) == MAX_DEPTH
    assert "100 levels" in refusal(read_go, ontology({**chain, MAX_DEPTH: [MAX_DEPTH - 1]}))


def test_an_ontology_that_was_cut_short_is_noted(write):
    (note,) = read_go(write(ontology({1: [2]}))).notes
    assert "GO:0000002" in note and "cut short" in note


def test_another_ontology_is_refused(refusal):
    assert "no GO terms" in refusal(read_go, "format-version: 1.2\n\n[Term]\nid: CHEBI:1\n")
