"""`python -m locator.samples groundtruth` writes the sample newspapers, with their pictures and labels."""

from pathlib import Path

import click

from locator.samples.papers import PAPERS


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write each sample newspaper into its own folder under FOLDER."""
    for paper in PAPERS:
        paper.save(folder / paper.name)
        click.echo(folder / paper.name)


if __name__ == "__main__":
    main()
