from phenoloom.loaders.sbml import read_sbml
from phenoloom.schema.records import GeneRecord, ModelPathway, Step
from tests.loaders.samples import SBML_FBC, SBML_NOTES


def test_genes_from_fbc_bear_their_reactions_ecs(write):
    parsed = read_sbml(write(SBML_FBC))
    ecs = ("2.7.1.1", "2.7.1.2", "6.2.1.-")
    assert parsed.record.genes == [
        GeneRecord("WP_01_1", aliases=("WP_01.1",), ecs=ecs),
        GeneRecord("9.1.peg.4", "sugA", ecs=ecs),
    ]
    assert (parsed.record.maker, parsed.notes) == ("CarveMe", [])


def test_a_reaction_runs_the_way_that_its_bounds_allow(write):
    model = read_sbml(write(SBML_FBC)).record
    assert model.steps == [
        Step(("WP_01_1", "9.1.peg.4"), ("HEX",), ("glc_c", "atp[c]"), ("g6p_c",)),
        Step((), ("PGI",), ("g6p_c",), ("f6p_c",)),
    ]
    assert model.currency == ("atp[c]",)


def test_an_unbalanced_rule_in_the_notes_still_gives_its_genes(write):
    model = read_sbml(write(SBML_NOTES)).record
    ecs = ("1.1.1.1", "1.2.1.-")
    assert model.genes == [GeneRecord(f"fig|9.1.peg.{number}", ecs=ecs) for number in (1, 2)]
    assert model.steps[0].reversible  # level 2's default
    assert (model.maker, model.currency) == ("ModelSEED", ("cpd00001_c0",))


def test_groups_and_subsystems_give_a_pathway_the_same_id(write):
    assert read_sbml(write(SBML_FBC)).record.pathways == [
        ModelPathway("glycolysis-gluconeogenesis", "Glycolysis/Gluconeogenesis", (0, 1)),
        ModelPathway("PWY-1", "PWY-1", (1,)),
    ]
    ids = [pathway.id for pathway in read_sbml(write(SBML_NOTES)).record.pathways]
    assert ids == ["glycolysis-gluconeogenesis", "PWY-1", "PWY-2"]


def test_a_key_that_recurs_in_the_notes_keeps_every_value(write):
    more = ["PROTEIN_CLASS: 2.2.2.2", "SUBSYSTEM: PWY-3", "GENE_ASSOCIATION: g3"]
    paragraphs = "".join(f"<html:p>{each}</html:p>" for each in more)
    model = read_sbml(write(SBML_NOTES.replace("</notes>", f"{paragraphs}</notes>", 1))).record
    assert model.steps[0].catalysts == ("fig|9.1.peg.1", "fig|9.1.peg.2", "g3")
    assert model.genes[0].ecs == ("1.1.1.1", "1.2.1.-", "2.2.2.2")
    assert [each.id for each in model.pathways][:2] == ["glycolysis-gluconeogenesis", "PWY-3"]


def test_a_model_with_no_ecs_says_so(write):
    (note,) = read_sbml(write(SBML_NOTES.replace("1.1.1.1|1.2.1", ""))).notes
    assert "no EC numbers" in note


def test_a_model_with_no_reactions_is_refused(refusal):
    assert "no reactions" in refusal(read_sbml, '<sbml level="3"><model/></sbml>')
