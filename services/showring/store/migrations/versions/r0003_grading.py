"""What grading needs, with a function for each subject."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
