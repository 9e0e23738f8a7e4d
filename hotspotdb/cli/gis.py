"""The commands that hand results to a GIS."""

import typer

app = typer.Typer()
