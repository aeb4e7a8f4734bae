"""The project file: one SQLite database, through SQLAlchemy and Alembic."""
