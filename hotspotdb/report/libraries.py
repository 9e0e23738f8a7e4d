"""Vega-Lite and Leaflet, read from their installed packages to be put inside the page."""

from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files

from platformdirs import user_cache_path

from hotspotdb.files import write_atomically


def leaflet(name: str) -> str:
    """Without its pointer to a source map, which a browser's tools would ask for."""
    text = (files("xstatic.pkg.leaflet") / "data" / name).read_text("utf-8")
    return text.partition("//# sourceMappingURL")[0]


def vega() -> str:
    """Bundling takes over a second, so the bundle is kept wherever there is a cache to write to."""
    cached = user_cache_path("hotspotdb") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return cached.read_text("utf-8")
    import vl_convert

    bundle = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    with suppress(OSError):
        write_atomically(cached, bundle.encode())
    return bundle
