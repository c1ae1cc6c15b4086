"""`phenoloom spice`, `classify` and `evaluate spice`."""

from typing import TYPE_CHECKING, Annotated

import typer

from phenoloom.analysis.spice.settings import SCORERS, Settings
from phenoloom.cli.app import Format, Session, app, command, evaluate
from phenoloom.progress import note

if TYPE_CHECKING:
    import pandas as pd

GROUPS_SHOWN_AT_LEAST = 5

Dataset = Annotated[
    str,
    typer.Argument(
        metavar="DATASET",
        help="A loaded table; or ec, ko or cog, for the copy numbers of the loaded organisms.",
    ),
]
Trait = Annotated[str, typer.Option(metavar="NAME", help="The trait to explain.")]
Clades = Annotated[
    str | None,
    typer.Option(
        metavar="COLUMN",
        help="The trait that marks relatives, or none.  [default: a rank of the lineage]",
    ),
]
Rounds = Annotated[
    int | None,
    typer.Option(help="Groups to find.  [default: up to 120 features; 11 for the paper's method]"),
]
Scorers = Annotated[
    list[str] | None,
    typer.Option(
        "--scorer",
        metavar="NAME",
        help=f"{', '.join(SCORERS)}. Repeat it to use the best of several.  [default: cart]",
    ),
]
Vote = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="joint, majority, training or cv.  [default: joint; majority for the paper's method]",
    ),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]


@command(app, example="phenoloom spice cogs --trait motility")
def spice(
    session: Session,
    dataset: Dataset,
    trait: Trait,
    clades: Clades = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="default or paper.")
    ] = Settings.method,
    rounds: Rounds = None,
    max_features: Annotated[
        int, typer.Option(help="Features in all groups, unless --rounds is given.")
    ] = Settings.max_features,
    scorers: Scorers = None,
    vote: Vote = None,
    permutations: Annotated[
        int, typer.Option(help="Permutations of the trait behind each p-value.")
    ] = Settings.permutations,
    alpha: Annotated[float, typer.Option(help="The level of significance.")] = Settings.alpha,
    seed: Seed = Settings.seed,
) -> None:
    """Find the groups of features that determine a trait."""
    from phenoloom.workflows.spice.find import spice

    outcome = spice(
        session.project,
        dataset,
        trait=trait,
        clades=clades,
        method=method,
        rounds=rounds,
        max_features=max_features,
        scorers=scorers or (),
        vote=vote,
        permutations=permutations,
        alpha=alpha,
        seed=seed,
        n_jobs=session.jobs,
    )
    if session.format is Format.TABLE:
        _show_briefly(session, outcome.table)
    else:
        session.show(outcome.table)


def _show_briefly(session: Session, table: "pd.DataFrame") -> None:
    """For a terminal: the significant groups, with the ranks in the headings of the p-values."""
    shown = table[table["significant"] | (table["group"] <= GROUPS_SHOWN_AT_LEAST)]
    headings = {
        column: f"p ({rank})"
        for column, ranks in (("p_value", "clade_rank"), ("p_value_finer", "finer_rank"))
        for rank in table[ranks].dropna()[:1]
    }
    blank = [name for name in shown if all(cell in (None, "", []) for cell in shown[name])]
    left_out = {"clade_rank", "finer_rank", "accuracy", *blank}
    if "description" not in blank:
        left_out.add("rules")
    session.show(shown.drop(columns=list(left_out)).rename(columns=headings))
    note("--format tsv has every group, with its rules; so has `phenoloom report`.")


@command(app, example="phenoloom classify cogs --unlabelled")
def classify(
    session: Session,
    dataset: Dataset,
    from_run: Annotated[
        str | None, typer.Option(metavar="RUN", help="A Spice run.  [default: the latest]")
    ] = None,
    unlabelled: Annotated[
        bool, typer.Option("--unlabelled", help="Only the samples with no value of the trait.")
    ] = False,
) -> None:
    """Predict a trait for new samples, with the groups of a Spice run."""
    from phenoloom.workflows.spice.classify import classify

    session.show(classify(session.project, dataset, from_run=from_run, unlabelled=unlabelled).table)


@command(evaluate, name="spice", example="phenoloom evaluate spice cogs --trait motility")
def evaluate_spice(
    session: Session,
    dataset: Dataset,
    trait: Trait,
    scheme: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="kfold, clades, e0 or 632.  [default: clades if they are known, else kfold]",
        ),
    ] = None,
    folds: Annotated[
        int | None, typer.Option(help="[default: 10; 3 for over two classes; 5 for clades]")
    ] = None,
    repeats: Annotated[
        int | None, typer.Option(help="[default: 1 cross-validation, or 200 bootstraps]")
    ] = None,
    clades: Clades = None,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            metavar="NAME",
            help="spice, spice-paper, bagging, boosting, forest, shrunken-centroid, svm-rfe, "
            "forest-selection, t-test, mutual-information, linear-svm or elastic-net. "
            "Repeat it for several.  [default: all but the last two]",
        ),
    ] = None,
    trait_class: Annotated[
        str | None,
        typer.Option("--class", help="The positive class.  [default: yes, or the rarer of two]"),
    ] = None,
    rounds: Rounds = None,
    scorers: Scorers = None,
    vote: Vote = None,
    rankings: Annotated[
        bool,
        typer.Option("--rankings", help="List features by Spice, t-test and mutual information."),
    ] = False,
    seed: Seed = Settings.seed,
) -> None:
    """Score Spice and its peers on the same held-out samples."""
    from phenoloom.workflows.spice.evaluate import evaluate_spice

    outcome = evaluate_spice(
        session.project,
        dataset,
        trait=trait,
        scheme=scheme,
        folds=folds,
        repeats=repeats,
        clades=clades,
        methods=methods or (),
        trait_class=trait_class,
        rounds=rounds,
        scorers=scorers or (),
        vote=vote,
        rankings=rankings,
        seed=seed,
        n_jobs=session.jobs,
    )
    session.show(outcome.table)
