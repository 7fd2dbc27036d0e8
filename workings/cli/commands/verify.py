import click

from workings.support.jobs_option import jobs_option


@click.command("verify")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--seeds", type=click.IntRange(1, 100_000), default=200, show_default=True, metavar="N")
@click.option(
    "--set", "settings", metavar="OPTION=YAML", multiple=True, help="Set an option. May be repeated."
)
@jobs_option
def command(names: tuple[str, ...], seeds: int, settings: tuple[str, ...], jobs: int | None) -> None:
    """Draw many variants of exercises and check each one.

    A NAME is an exercise, your own FILE.py or an assignment file. With none, the whole catalogue is
    checked. The exit status is 1 if there is a fault.
    """
    from workings.authoring.showing import read_settings
    from workings.authoring.verifying import verify

    reports = verify(*names, seeds=seeds, options=read_settings(settings), jobs=jobs)
    for report in reports:
        click.echo(report.summary())
    faulty = sum(not report.clean for report in reports)
    click.echo(f"{len(reports) - faulty} clean, {faulty} with faults, over {seeds} seeds each.")
    raise SystemExit(int(faulty > 0))
