"""The one way that HTML and XML templates are loaded: every value is escaped, and a missing one is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates_in(folder: str) -> Environment:
    """`folder` is inside this package."""
    return Environment(
        loader=PackageLoader("hotspotdb.report", folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
