"""The read-only role for analysts."""

from psycopg import sql

from hotspotdb.db.names import SQL_FOLDER
from hotspotdb.db.session import Database


def analyst_role(database: Database) -> str:
    """Roles belong to the whole server, so each database has its own."""
    return f"{database.connection.info.dbname}_analyst"


def grant_reading(database: Database) -> bool:
    """Let the analyst role read everything. False if it is missing and this user cannot create it."""
    role = analyst_role(database)
    if not database.value("SELECT count(*) FROM pg_roles WHERE rolname = %(role)s::name", role=role):
        if not database.value("SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"):
            return False
        database.execute(sql.SQL("CREATE ROLE {} NOLOGIN").format(sql.Identifier(role)))
    grants = (SQL_FOLDER / "grants.sql").read_text(encoding="utf-8")
    database.execute(sql.SQL(grants).format(analyst=sql.Identifier(role)))
    return True
