"""A small invented file in each format, with the quirks that real ones have."""

import io

import openpyxl

from phenoloom.loaders.genome import read_genome
from phenoloom.loaders.go import read_go
from phenoloom.loaders.kegg import read_kegg
from phenoloom.loaders.names import read_names
from phenoloom.loaders.sbml import read_sbml
from phenoloom.loaders.string import read_string
from phenoloom.loaders.table import read_table
from phenoloom.loaders.traits import read_traits


def tsv(text):
    """Tab-separated text, from rows whose cells are written between ¦ marks."""
    return text.lstrip("\n").replace("¦", "\t")


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


OBO = r"""format-version: 1.2
data-version: releases/2030-01-02
date: not a date

[Term]
id: GO:0000001
name: catalysis
namespace: molecular_function
xref: EC:1
xref: Rhea: 36507
def: "A stray \ and no closing quote [

[Term]
id: GO:0000002
name: 3',5'-cyclase \"A\"
namespace: molecular_function
alt_id: GO:0000012
xref: EC:1.1.1.1 "a label with 2.2.2.2"
xref: EC:2.1.1.267;
xref: EC:2.3 {source="skos:narrowMatch"}
xref: EC:3.3.3.3 {source="skos:broadMatch"}
xref: KEGG_REACTION:R00001
xref: KEGG:R00002
property_value: skos:exactMatch EC:4.1.1.n2
property_value: skos:relatedMatch EC:5.5.5.5
is_a: GO:0000001 ! catalysis
relationship: part_of GO:0000001 ! catalysis
relationship: has_part GO:0000003
relationship: regulates GO:0000003
[Term]
id: GO:0000003
name: obsolete thing
namespace: molecular_function
is_obsolete: true
replaced_by: GO:0000002
consider: GO:0000001

[Term]
id: CHEBI:1
name: imported

[Typedef]
id: part_of
name: part of
"""
EC2GO = """! Generated with data version: 'releases/2030-01-02'
EC:1 > GO:catalysis ; GO:0000001
EC:1.-.-.- > GO:catalysis ; GO:0000001
EC:1.1.1.1 > GO:cyclase ; GO:0000002
EC:1.1.1.1 > GO:other ; GO:0000003
EC:1.1.1.2 > nothing
"""
KEGG_REACTION2GO = """!version date: 2030/01/02 10:00:00
KEGG_REACTION:R00001 > GO:cyclase (EC:1.1.1.1) ; GO:0000002
KEGG_REACTION:R00001 > GO:catalysis ; GO:0000001
KEGG_REACTION:R00002 > GO:cyclase ; GO:0000002
KEGG_REACTION:C00003 > GO:cyclase ; GO:0000002
"""

KGML = """<?xml version="1.0"?>
<!DOCTYPE pathway SYSTEM "pathway.dtd">
<pathway name="path:abc00010" org="abc" number="00010" title="Sugars">
  <entry id="1" name="abc:g1 abc:g2" type="gene"><graphics name="sugA..."/></entry>
  <entry id="2" name="ko:K00002" type="ortholog" reaction="rn:R00002"/>
  <entry id="3" name="abc:g3" type="gene"/>
  <entry id="4" name="undefined" type="group"><component id="1"/></entry>
  <entry id="5" name="cpd:C00005" type="compound"/>
  <relation entry1="1" entry2="3" type="ECrel"><subtype value="5"/></relation>
  <reaction id="1" name="rn:R00001 rn:R00009" type="reversible">
    <substrate id="6" name="cpd:C00003 gl:G00004"/><product id="5"/>
  </reaction>
  <reaction id="2" name="rn:R00002" type="irreversible"/>
</pathway>
"""
KGML_RN = """<?xml version="1.0"?>
<!-- Creation date: 2030 -->
<pathway name="path:rn00010" org="rn" number="00010" title="Sugars">
  <entry id="1" name="rn:R00001 rc:RC00007" type="reaction" reaction="rn:R00001"/>
  <entry id="2" name="cpd:C00003" type="compound"/>
  <reaction id="1" name="rn:R00001" type="irreversible">
    <substrate id="2" name="cpd:C00003"/><product id="3" name="cpd:C00005"/>
  </reaction>
</pathway>
"""
KEGG_LINKS = tsv("rn:R00001¦path:map00010\nrn:R00001¦path:rn00010\nrn:R00002¦path:map00020\n")
KEGG_GENES = tsv("abc:g1¦CDS¦1..9¦sugA, sugZ; sugar kinase; soluble\nabc:g2¦CDS¦20..29¦unknown\n")
KEGG_NAMES = tsv("K00001¦sugA; sugar kinase [EC:2.7.1.1]\nko:K00002¦sugB; pump\n")

_GOS, _KOS = "GO:0000001,GO:0000002", "ko:K00001,ko:K00002"
_LINKS = "KEGG_Pathway¦KEGG_Module¦KEGG_Reaction¦KEGG_rclass¦BRITE¦KEGG_TC¦CAZy¦BiGG_Reaction"
_GROUPS = "COG0001@1|root,COG0001@2|Bacteria,1ABCD@1224|Proteobacteria"
_REST = "¦-" * 8
# For each layout: the header, and the row of one gene.
EGGNOG = {
    "2019": (
        "#query_name¦seed_eggNOG_ortholog¦seed_ortholog_evalue¦seed_ortholog_score¦best_tax_level¦"
        f"Preferred_name¦GOs¦EC¦KEGG_ko¦{_LINKS}",
        f"g1¦9.a¦0.0¦99¦Bacillus¦sugA¦{_GOS}¦2.7.1.1¦{_KOS}¦¦¦¦¦¦¦¦¦Bacteria¦"
        "1ABCD@1224,COG0001@1,COG0001@2¦NA|NA|NA¦G¦kinase",
    ),
    "2.0": (
        "#query_name¦seed_eggNOG_ortholog¦seed_ortholog_evalue¦seed_ortholog_score¦eggNOG OGs¦"
        "narr_og_name¦narr_og_cat¦narr_og_desc¦best_og_name¦best_og_cat¦best_og_desc¦"
        f"Preferred_name¦GOs¦EC¦KEGG_ko¦{_LINKS}¦PFAMs",
        f"g1¦9.a¦0.0¦99¦{_GROUPS}¦x¦G¦narrow¦x¦G¦kinase¦sugA¦{_GOS}¦2.7.1.1¦{_KOS}{_REST}¦-",
    ),
    "2.1": (
        "#query¦seed_ortholog¦evalue¦score¦eggNOG_OGs¦max_annot_lvl¦COG_category¦Description¦"
        f"Preferred_name¦GOs¦EC¦KEGG_ko¦{_LINKS}¦PFAMs",
        f"g1¦9.a¦0.0¦99¦{_GROUPS}¦2|Bacteria¦G¦kinase¦sugA¦{_GOS}¦2.7.1.1¦{_KOS}{_REST}¦-",
    ),
    "3": (
        "#query¦seed_ortholog¦evalue¦score¦eggNOG_OGs¦tax_ceiling¦farthest_donor_lineage¦"
        f"COG_category¦Preferred_name¦GOs¦EC¦KEGG_ko¦{_LINKS}¦PFAMs¦annotation_confidence",
        f"g1¦9.a¦0.0¦99¦Kin@2|A-1,Kin@131567|S-5¦Bacteria¦1;2¦COG0001¦sugA¦{_GOS}¦2.7.1.1¦"
        f"K00001,K00002{_REST}¦-¦hhh",
    ),
}


def eggnog(layout):
    header, row = EGGNOG[layout]
    return tsv(f"## emapper-a3fdb5b\n{header}\n{row}\n## Rate: 1 q/s\n")


GAF = tsv("""
!gaf-version: 2.2
DB¦P1¦sugA¦enables¦GO:0000002¦R:1¦IDA¦¦F¦kinase¦b1|sugar kinase¦protein¦taxon:9¦20300101¦DB¦¦
DB¦P1¦sugA¦¦GO:0000002¦R:2¦IEA¦¦F¦kinase¦¦protein¦taxon:9¦20300101¦DB
DB¦P1¦sugA¦NOT|enables¦GO:0000003¦R:1¦IDA¦¦F¦kinase¦¦protein¦taxon:9¦20300101¦DB¦¦¦extra
DB¦P2¦sugB¦NOT|¦GO:0000001¦R:1¦IMP¦¦F¦¦¦protein¦taxon:9|taxon:8¦20300101¦DB¦¦UniProtKB:Q2
DB¦¦sugC¦enables¦GO:0000001¦R:1¦IMP¦¦F¦¦¦protein¦taxon:9¦20300101¦DB¦¦
""")
_MATCH = f"{'0a' * 16}¦99¦Pfam¦PF1¦Domain¦1¦50¦1E-9¦T¦01-01-2030"
INTERPROSCAN = tsv(f"""
g1¦{_MATCH}
g1¦{_MATCH}¦IPR1¦kinase¦GO:0000001(InterPro)|GO:0000002¦KEGG: 00010+2.7.1.1|Reactome: R-HSA-1.2
g2¦{_MATCH}¦-¦-¦-¦-
""")
KOFAMSCAN = """# gene name KO     thrshld  score   E-value KO definition
#--------- ------ ------- ------ --------- -------------
* g1       K00001   94.27  564.2  2.3e-169 kinase [EC:2.7.1.1 2.7.1.-]
  g1       K00002  500.00   20.0     0.001 pump
  g2       K00003       -   20.0         0 no threshold
"""
KOFAMSCAN_TSV = tsv("""
#¦gene name¦KO¦thrshld¦score¦E-value¦"KO definition"
#¦---------¦--¦-------¦-----¦-------¦-------------
*¦g1¦K00001¦94.27¦564.2¦2.3e-169¦"kinase [EC:2.7.1.1 2.7.1.-]"
¦g1¦K00002¦500.00¦20.0¦0.001¦"pump"
¦g2¦K00003¦¦20.0¦0¦"no threshold"
""")
KOALA = tsv("""
g1¦K00001¦E2.7.1.1, sugA; kinase [EC:2.7.1.1]¦300¦K00009¦10
g2¦¦¦20¦K00008¦5
g3¦K00002/K00003¦¦¦¦
""")
GENE_KO = tsv("g0\ng1¦K00001\ng1¦ko:K00002\ng2¦K00003¦K00004\n")

SBML_FBC = """<sbml xmlns="urn:core" xmlns:fbc="urn:fbc" xmlns:g="urn:groups" xmlns:rdf="urn:rdf"
 level="3"><model><notes><p>Built with CarveMe</p></notes>
<listOfParameters><parameter id="low" value="-1000"/><parameter id="zero" value="0"/>
</listOfParameters>
<fbc:listOfGeneProducts>
  <fbc:geneProduct fbc:id="G_WP_01_1" fbc:label="G_WP_01_1"/>
  <fbc:geneProduct fbc:id="g4" fbc:label="9.1.peg.4" fbc:name="sugA"/>
  <fbc:geneProduct fbc:id="G_spontaneous" fbc:label="G_spontaneous"/>
</fbc:listOfGeneProducts>
<listOfReactions>
  <reaction id="R_HEX" reversible="false">
    <annotation><rdf:li rdf:resource="ids/ec-code/2.7.1.1, 2.7.1.2"/>
      <rdf:li rdf:resource="ids/ec-code:6.2.1.l"/><rdf:li rdf:resource="ids/ec-code:"/>
      <rdf:li rdf:resource="ids/ec-code/TC-3.A.1.5.1"/><rdf:li rdf:resource="ids/tcdb/1.2.3.4"/>
    </annotation>
    <listOfReactants><speciesReference species="M_glc_c"/>
      <speciesReference species="M_atp__91__c__93__"/></listOfReactants>
    <listOfProducts><speciesReference species="M_g6p_c"/></listOfProducts>
    <fbc:geneProductAssociation><fbc:or><fbc:geneProductRef fbc:geneProduct="G_WP_01_1"/>
      <fbc:and><fbc:geneProductRef fbc:geneProduct="g4"/>
      <fbc:geneProductRef fbc:geneProduct="G_spontaneous"/></fbc:and></fbc:or>
    </fbc:geneProductAssociation>
  </reaction>
  <reaction id="R_PGI" reversible="true" fbc:lowerFluxBound="low" fbc:upperFluxBound="zero">
    <listOfReactants><speciesReference species="M_f6p_c"/></listOfReactants>
    <listOfProducts><speciesReference species="M_g6p_c"/></listOfProducts>
  </reaction>
</listOfReactions>
<g:listOfGroups>
  <g:group g:id="g1" g:name="Glycolysis/Gluconeogenesis"><g:listOfMembers>
    <g:member g:idRef="R_PGI"/><g:member g:idRef="R_HEX"/></g:listOfMembers></g:group>
  <g:group g:id="g2" g:name="PWY-1"><g:member g:idRef="R_PGI"/></g:group>
</g:listOfGroups></model></sbml>
"""
SBML_NOTES = """<sbml xmlns="urn:level2" xmlns:html="urn:html" level="2"><model><listOfReactions>
<reaction id="R_rxn1_c0"><notes>
  <html:p>GENE_ASSOCIATION:((fig|9.1.peg.1 and (fig|9.1.peg.2 OR Unknown)) or</html:p>
  <html:p>PROTEIN_CLASS:1.1.1.1|1.2.1</html:p>
  <html:p>SUBSYSTEM: S_Glycolysis_Gluconeogenesis</html:p></notes>
  <listOfReactants><speciesReference species="M_cpd00001_c0"/></listOfReactants>
</reaction>
<reaction id="R_rxn2_c0"><notes><html:p>SUBSYSTEM: PWY-1 , PWY-2</html:p></notes></reaction>
</listOfReactions></model></sbml>
"""

LINKS = """protein1 protein2 combined_score
9.b 9.a 700
9.a 9.b 700
9.a 9.c 699
9.d.1 9.a 950
9.a 9.a 999
"""
LINKS_DETAILED = (
    "protein1 protein2 neighborhood fusion cooccurence coexpression experimental database "
    "textmining combined_score\n9.a 9.b 1 2 3 4 500 6 7 800\n"
)
LINKS_FULL = (
    "protein1 protein2 neighborhood neighborhood_transferred fusion cooccurence homology "
    "coexpression coexpression_transferred experiments experiments_transferred database "
    "database_transferred textmining textmining_transferred combined_score\n"
    "9.a 9.b 0 300 0 200 900 0 0 500 500 900 0 0 0 980\n"
)
WEB_EXPORT = tsv("""
#node1¦node2¦node1_string_id¦node2_string_id¦gene_fusion¦automated_textmining¦combined_score
sug A¦sugB¦9.a¦9.b¦0¦0.322¦0.7
sug A¦sugC¦9.a¦9.c¦0¦0.1¦0.699
""")
INFO = tsv("#string_protein_id¦preferred_name¦protein_size¦annotation\n9.a¦sugA¦99¦kinase\n")
ALIASES = tsv("""
#string_protein_id¦alias¦source
9.a¦P1¦UniProt_AC
9.a¦NC_1¦RefSeq
9.a¦EC 2.7.1.1¦KEGG_EC
9.a¦Kinase¦UniProt_DE_RecName_Full
9.b¦NC_1¦RefSeq
""")
ORTHOLOGY = tsv("""
#protein¦taxonomy_level¦orthologous_group_or_ortholog
9.a¦1224¦1ABCD
9.a¦2¦COG0002
9.a¦1¦COG0001
9.a¦1¦8.x
9.b¦2¦NOG00002
""")
TERMS = tsv("""
#string_protein_id¦category¦term¦description
9.a¦Molecular Function (Gene Ontology)¦GO:0000002¦cyclase
9.a¦Subcellular localization (COMPARTMENTS)¦GOCC:0000005¦membrane
""")
COG_MAPPINGS = tsv("""
#protein¦start_position¦end_position¦orthologous_group¦protein_annotation
9.a¦1¦50¦COG0001¦kinase
9.a¦51¦99¦COG0002¦kinase
99.x¦1¦99¦NOG12345¦pump
""")
PROTEIN_COG = tsv("protein¦cog\n9.a¦COG0001\n9.a¦COG0002\n")
COG_NAMES = tsv("# COG¦func¦name\nCOG0001¦GN¦Kinase, \u2018winged\u2019\nCOG0002¦S¦Pump\n")

TABLE = "id,kind,x,y\ns1,yes,1.5,1200\nsé,no,-2.25,\ns3,yes,0,3\n"
GCT = tsv("#1.2\n2¦3\nNAME¦Description¦s1¦s2¦s3\nx¦12¦1¦2¦3\ny¦na¦4¦¦6\n")
GCT_1_3 = tsv("#1.3\n1¦2¦2¦1\nid¦symbol¦chr¦s1¦s2\ndose¦na¦na¦1¦2\nx¦sugA¦7¦0.5¦0.25\n")
ROARY = (
    '"Gene","Non-unique Gene name","Annotation","No. isolates","QC","Genome fragment","s1","s2"\r\n'
    '"sugA","","kinase, soluble","2","","1","1_1\ta_2","b_1"\r\n'
    '"group_1","","pump","1","","1","","b_2"\r\n'
)
PANAROO = "Gene,Non-unique Gene name,Annotation,s1,s2\nsugA,,kinase,a;b,1_refound_9\ngroup_1,,,,c\n"
ROARY_CURATED = """Gene,Non-unique Gene name,Annotation,No. isolates,s1,s2,s3,Status,Notes
sugA,,kinase,3,A_1,B_1,C_1,to check,
group_1,,pump,2,,B_2,C_2,seen in May,new
"""
RTAB = tsv("Gene¦s1¦s2\nsugA¦1¦1\ngroup_1¦0¦1\n")
TRAITS = "id,name,genus,motile,gram\n1,Aus é,Aus,yes,+\n2,Bus b,Bus,no,-\n3,Aus c,Aus,,+\n"
SCOARY = ",resistant\ns1,1\ns2,0\ns3,NA\ns4,.\ns5,-\n"
CLS = "3 2 1\n# ALL AML\n1 0\t1\n"

READERS = {
    "go": read_go,
    "kegg": read_kegg,
    "genome": read_genome,
    "sbml": read_sbml,
    "string": read_string,
    "names": read_names,
    "table": read_table,
    "traits": lambda path: read_traits(path, samples=["s1", "s2", "s3"]),
}
SAMPLES = {
    "go": [OBO, EC2GO, KEGG_REACTION2GO],
    "kegg": [KGML, KGML_RN, KEGG_LINKS, KEGG_GENES, KEGG_NAMES, tsv("T00001¦abc; Aus bus\n")],
    "genome": [*map(eggnog, EGGNOG), GAF, INTERPROSCAN, KOFAMSCAN, KOFAMSCAN_TSV, KOALA, GENE_KO],
    "sbml": [SBML_FBC, SBML_NOTES],
    "string": [
        *(LINKS, LINKS_DETAILED, LINKS_FULL, WEB_EXPORT),
        *(INFO, ALIASES, ORTHOLOGY, TERMS, COG_MAPPINGS, PROTEIN_COG),
    ],
    "names": [COG_NAMES],
    "table": [TABLE, GCT, GCT_1_3, ROARY, ROARY_CURATED, PANAROO, RTAB],
    "traits": [TRAITS, SCOARY, CLS],
}
