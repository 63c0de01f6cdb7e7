"""The revision of release 0.1.0. Nothing is upgraded to it, since a new database is made from schema.py."""

revision = "0001"
down_revision = None
