"""The `db` commands, for whoever looks after the database."""

import typer

app = typer.Typer(help="Look after the database.", no_args_is_help=True)


@app.command()
def url() -> None:
    """Print the URL for psql, GDAL or a GIS. It holds the owner's password.

    \b
    psql "$(hotspotdb db url)"
    """
    from hotspotdb.cli.common import open_database

    with open_database() as database:
        print(database.url)
