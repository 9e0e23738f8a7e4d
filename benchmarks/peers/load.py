"""Loads a CSV file into an indexed table with geopandas: python -m benchmarks.peers.load FILE URL TABLE"""

import sys

import geopandas as gpd
import pandas as pd
from sqlalchemy import create_engine


def main(path: str, url: str, table: str) -> None:
    rows = pd.read_csv(path, parse_dates=["occurred_at"])
    points = gpd.points_from_xy(rows.pop("longitude"), rows.pop("latitude"), crs=4326)
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    gpd.GeoDataFrame(rows, geometry=points).to_postgis(table, engine, if_exists="append")


if __name__ == "__main__":
    main(*sys.argv[1:])
