import random
from contextlib import closing

from helpers import parallel_project
from sqlalchemy import select
from sqlalchemy.schema import CreateIndex

from discotool.project.file.opening import open_project
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows, rows_at, rows_over
from discotool.store.pairs.loading import pairs_at


def test_the_migrations_build_the_indexes_of_long_rows(tmp_path):
    """Alembic neither compares an index on an expression, nor keeps it when it rebuilds a table."""
    indexes = [index for table in t.metadata.tables.values() for index in table.indexes]
    with closing(open_project(tmp_path / "p.discotool", create=True)) as db, db.store.read() as connection:
        built = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name LIKE '%long'").scalars()
        expected = {
            str(CreateIndex(index).compile(connection)) for index in indexes if index.name.endswith("_long")
        }
        assert set(built) == expected != set()


def test_rows_of_any_length_are_found_at_every_place_that_they_overlap(tmp_path):
    draws = random.Random(0)
    lengths = (1, 30, t.USUAL_LENGTH - 1, t.USUAL_LENGTH, t.USUAL_LENGTH + 1, 3 * t.USUAL_LENGTH)
    with parallel_project(tmp_path, "So.\n", "Yani.\n") as db, db.store.write() as connection:
        # Each round adds rows that are longer than all before.
        for length in lengths:
            starts = [draws.randrange(5000) for _ in range(3)]
            rows = [{"document_id": 1, "start": at, "end": at + length, "chance": 0.5} for at in starts]
            insert_rows(connection, t.word_chances, rows)
            offsets = [at + shift for at in starts for shift in (-1, 0, length - 1, length)]
            places = [(document_id, at, at + 1) for at in offsets for document_id in (1, 2)]
            found = rows_over(connection, t.word_chances, ("id",), places)
            assert [sorted(row.id for row in rows) for rows in found] == [
                [row.id for row in rows_at(connection, t.word_chances, place)] for place in places
            ]


def test_a_long_pair_is_found_at_its_last_letter_on_either_side(tmp_path):
    source = "and so on " * 100 + "ends"
    target = "ve böyle " * 100 + "biter"
    with parallel_project(tmp_path, f"{source}\n", f"{target}\n") as db, db.store.read() as connection:
        assert pairs_at(connection, [(1, len(source) - 1, len(source))]) == [1]
        assert pairs_at(connection, [(2, len(target) - 1, len(target))]) == [1]


def test_inserted_rows_get_the_values_and_defaults_that_sqlalchemy_gives(tmp_path):
    place = {"document_id": 1, "start": 0, "end": 2, "annotator_id": 1}
    relation = place | {"signal": "0..2", "senses": ["Çünkü"], "origin": "curator", "uuid": "a"}
    review = place | {"status": "reviewed", "covers": "all", "changed": 1.5}
    with parallel_project(tmp_path, "So.\n", "Yani.\n") as db, db.store.write() as connection:
        connection.execute(t.relations.insert(), [relation])
        insert_rows(connection, t.relations, [relation, relation])
        insert_rows(connection, t.reviews, [review, review])
        stored = connection.exec_driver_sql("SELECT * FROM relations").all()
        assert [row[1:] for row in stored] == [stored[0][1:]] * 3
        assert len(set(connection.scalars(select(t.reviews.c.stamp)))) == 2
