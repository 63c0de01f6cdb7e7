"""Starting a bot's process in the way of this system."""

import sys

from showring.referee.process.bot_process import BotProcess
from showring.referee.process.launch import Launch

if sys.platform == "win32":
    from showring.referee.process.job_bot import JobBot as _Process
else:
    from showring.referee.process.forked_bot import ForkedBot as _Process


def start_process(launch: Launch) -> BotProcess:
    """Raises `OSError` if the host cannot start a process."""
    return _Process(launch)
