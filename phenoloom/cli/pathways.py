"""`mine`, `predict`, `holes` and `evaluate pathways`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from phenoloom.analysis.pathways.settings import (
    MIN_CONFIDENCE,
    MIN_ORGANISMS,
    MIN_SHARE,
    SCORES,
    TOP,
    MiningOptions,
)
from phenoloom.cli.app import Session, app, command, evaluate
from phenoloom.options import MIN_SCORE

Target = Annotated[str, Argument(help="The organism's id.", show_default=False)]
Pathways = Annotated[
    list[str] | None, Option("--pathway", metavar="ID...", help="Only these pathways.")
]
Support = Annotated[float, Option(help="The share of a pathway's versions that a pattern needs.")]
Specificity = Annotated[int, Option(help="The least depth in GO of a pattern's terms.")]
MaxSize = Annotated[int, Option(help="The most enzymes in a pattern, up to 6.")]
Relaxation = Annotated[int, Option(help="Move the known enzymes' terms up this many levels.")]
Annotation = Annotated[
    list[str] | None,
    Option(
        metavar="KIND",
        help="Use only these terms where an organism has them: eggnog, gaf, interproscan and the "
        "like, or ec for those from EC numbers. May be repeated.",
    ),
]
Reviewed = Annotated[
    bool, Option("--reviewed", help="Also learn from the enzymes that curators accepted.")
]
MinConfidence = Annotated[float, Option(help="Call an enzyme or a link from this confidence up.")]
Seed = Annotated[int, Option(help="Seed of the calibration.")]


@command(app, example="phenoloom mine 00010 00020 --support 0.8")
def mine(
    session: Session,
    pathways: Annotated[list[str] | None, Argument(help="Pathway ids.  [default: all]")] = None,
    support: Support = MiningOptions.support,
    specificity: Specificity = MiningOptions.specificity,
    max_size: MaxSize = MiningOptions.max_size,
    relaxation: Relaxation = MiningOptions.relaxation,
    annotation: Annotation = None,
    reviewed: Reviewed = False,
) -> None:
    """Find the patterns of GO terms that recur in each pathway's versions."""
    from phenoloom.workflows.pathways.mine import mine

    outcome = mine(
        session.project,
        pathways or (),
        support=support,
        specificity=specificity,
        max_size=max_size,
        relaxation=relaxation,
        annotation=annotation or (),
        reviewed=reviewed,
        n_jobs=session.jobs,
    )
    session.show(outcome.table)


@command(app, example="phenoloom predict eco --verdicts\nphenoloom predict eco --pathway 00010")
def predict(
    session: Session,
    organism: Target,
    pathways: Pathways = None,
    links: Annotated[bool, Option("--links", help="Print the links, not the enzymes.")] = False,
    verdicts: Annotated[
        bool, Option("--verdicts", help="Print whether each pathway is present, partial or absent.")
    ] = False,
    min_confidence: MinConfidence = MIN_CONFIDENCE,
    score: Annotated[str, Option(help="calibrated, paper or lookup.")] = SCORES[0],
    clades: Annotated[
        str | None,
        Option(
            metavar="TRAIT", help="Calibrate on organisms whose clade is left out, as by genus."
        ),
    ] = None,
    leave_clade_out: Annotated[
        bool, Option("--leave-clade-out", help="Learn from no organism of the target's clade.")
    ] = False,
    support: Support = MiningOptions.support,
    specificity: Specificity = MiningOptions.specificity,
    max_size: MaxSize = MiningOptions.max_size,
    relaxation: Relaxation = MiningOptions.relaxation,
    annotation: Annotation = None,
    reviewed: Reviewed = False,
    seed: Seed = 0,
) -> None:
    """Predict an organism's pathways, their enzymes and their links, from the other organisms."""
    from phenoloom.workflows.pathways.predict import predict

    outcome = predict(
        session.project,
        organism,
        pathways=pathways or (),
        links=links,
        verdicts=verdicts,
        min_confidence=min_confidence,
        score=score,
        clades=clades,
        leave_clade_out=leave_clade_out,
        support=support,
        specificity=specificity,
        max_size=max_size,
        relaxation=relaxation,
        annotation=annotation or (),
        reviewed=reviewed,
        seed=seed,
        n_jobs=session.jobs,
    )
    session.show(outcome.table)


@command(app, example="phenoloom holes eco --pathway 00020 --top 3")
def holes(
    session: Session,
    organism: Target,
    pathways: Pathways = None,
    top: Annotated[int, Option(help="Candidates to list for each step.")] = TOP,
    min_share: Annotated[
        float, Option(help="The share of the relatives' versions that must have a step.")
    ] = MIN_SHARE,
    clades: Annotated[
        str | None,
        Option(metavar="TRAIT", help="Take as relatives only the organisms of the same clade."),
    ] = None,
    min_score: Annotated[
        int, Option(help="The least score of a STRING edge, of 1000.")
    ] = MIN_SCORE,
    annotation: Annotation = None,
    reviewed: Reviewed = False,
) -> None:
    """List the steps that relatives have and this organism lacks, with candidate genes."""
    from phenoloom.workflows.pathways.holes import holes

    outcome = holes(
        session.project,
        organism,
        pathways=pathways or (),
        top=top,
        min_share=min_share,
        clades=clades,
        min_score=min_score,
        annotation=annotation or (),
        reviewed=reviewed,
        n_jobs=session.jobs,
    )
    session.show(outcome.table)


@command(
    evaluate,
    name="pathways",
    example="phenoloom evaluate pathways --clades genus\n"
    "phenoloom evaluate pathways --sweep support --plot support.png",
)
def evaluate_pathways(
    session: Session,
    pathways: Pathways = None,
    clades: Annotated[
        str | None,
        Option(metavar="TRAIT", help="Leave out a whole clade, such as a genus, at a time."),
    ] = None,
    min_organisms: Annotated[
        int, Option(help="Score the pathways that this many have.")
    ] = MIN_ORGANISMS,
    min_confidence: MinConfidence = MIN_CONFIDENCE,
    sweep: Annotated[
        list[str] | None,
        Option(metavar="OPTION", help="Vary specificity, support or relaxation. May be repeated."),
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the sweeps (by default all three) here.")
    ] = None,
    support: Support = MiningOptions.support,
    specificity: Specificity = MiningOptions.specificity,
    max_size: MaxSize = MiningOptions.max_size,
    relaxation: Relaxation = MiningOptions.relaxation,
    annotation: Annotation = None,
    reviewed: Reviewed = False,
    seed: Seed = 0,
) -> None:
    """Predict each organism's known pathways without it, beside look-up and the paper's score."""
    from phenoloom.workflows.pathways.evaluate import evaluate_pathways

    outcome = evaluate_pathways(
        session.project,
        pathways=pathways or (),
        clades=clades,
        min_organisms=min_organisms,
        min_confidence=min_confidence,
        sweep=sweep or (),
        plot=plot,
        support=support,
        specificity=specificity,
        max_size=max_size,
        relaxation=relaxation,
        annotation=annotation or (),
        reviewed=reviewed,
        seed=seed,
        n_jobs=session.jobs,
    )
    session.show(outcome.table)
