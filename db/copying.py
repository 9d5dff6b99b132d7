"""Copying a whole database from SQLite to PostgreSQL."""

from sqlalchemy import Connection, Table, func, insert, select, text

from db.database import Database
from db.errors import StorageError
from db.tables import metadata, profiles

ROWS_AT_ONCE = 2000


def copy_all(source: Database, target: Database) -> dict[str, int]:
    """Copy everything or nothing, with the same ids. Returns the number of rows in each table."""
    with target.read() as connection:
        if connection.scalar(select(func.count()).select_from(profiles)):
            raise StorageError("The other database already holds profiles, so nothing was copied.")
    # A write transaction on the source keeps other processes from changing it meanwhile.
    with source.write() as reading, target.write() as writing:
        counts = {table.name: _copy_table(table, reading, writing) for table in metadata.sorted_tables}
        # Buttons in old messages name ids, so the ids of deleted rows must stay unused too.
        for name, last_id in reading.exec_driver_sql("SELECT name, seq FROM sqlite_sequence"):
            resume = text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :id + 1, false)")
            writing.execute(resume, {"name": name, "id": last_id})
    return counts


def _copy_table(table: Table, reading: Connection, writing: Connection) -> int:
    count = 0
    for rows in reading.execute(select(table)).mappings().partitions(ROWS_AT_ONCE):
        writing.execute(insert(table), [dict(row) for row in rows])
        count += len(rows)
    return count
