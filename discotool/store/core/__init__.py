"""The file itself: tables, transactions, the edit log, backups and checks."""
