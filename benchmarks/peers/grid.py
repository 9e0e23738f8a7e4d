"""The grid and the event counts that the peer scripts on grids share."""

from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from esda import G_Local
from libpysal.weights import W, lat2SW, WSP


class Grid:
    def __init__(self, spec: dict) -> None:
        self.srid, self.size = spec["srid"], spec["cell_size"]
        self.boundary = self.layer(spec["boundary"]).union_all()
        shapely.prepare(self.boundary)
        west, south, east, north = np.floor(np.array(self.boundary.bounds) / self.size).astype(int)
        self.origin = west, south
        x, y = np.meshgrid(np.arange(west, east + 1), np.arange(south, north + 1))
        boxes = shapely.box(*(self.size * np.array([x, y, x + 1, y + 1])))
        self.mask = shapely.intersects(self.boundary, boxes)
        self.cells = boxes[self.mask]

    def layer(self, path: str) -> gpd.GeoDataFrame:
        features = gpd.read_file(path).to_crs(self.srid)
        return features.set_geometry(features.make_valid())

    @cache  # noqa: B019
    def events(self, path: str, *columns: str) -> pd.DataFrame:
        """The rows inside the boundary, with the raster position of each. The first two columns are x and y."""
        rows = pd.read_csv(path, usecols=list(columns))
        rows = rows[rows[columns[1]] > 0]
        points = gpd.points_from_xy(rows[columns[0]], rows[columns[1]], crs=4326).to_crs(self.srid)
        column, row = (np.floor(axis / self.size).astype(int) - first for axis, first in zip((points.x, points.y), self.origin, strict=True))
        return rows.assign(position=row * self.mask.shape[1] + column)[shapely.intersects_xy(self.boundary, points.x, points.y)]

    def count(self, rows: pd.DataFrame) -> np.ndarray:
        return np.bincount(rows["position"], minlength=self.mask.size)[self.mask.ravel()]

    def raster(self, values: np.ndarray) -> np.ndarray:
        raster = np.zeros(self.mask.shape, values.dtype)
        raster[self.mask] = values
        return raster

    def weights(self) -> W:
        """From a sparse lattice, which is the quickest way that libpysal has."""
        kept = self.mask.ravel()
        return WSP(lat2SW(*self.mask.shape, criterion="queen").tocsr()[kept][:, kept]).to_W(silence_warnings=True)


def gistar(values: np.ndarray, weights: W) -> np.ndarray:
    return G_Local(values.astype(float), weights, transform="B", star=True, permutations=0).Zs
