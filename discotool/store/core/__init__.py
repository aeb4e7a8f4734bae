"""The file itself: tables, transactions, backups and migrations."""
