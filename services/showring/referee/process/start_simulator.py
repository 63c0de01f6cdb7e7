"""What bin/showring runs for `showring simulate`. It leaves out the command line, whose imports are slow."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location


class _UnlistedFinder:
    """Finds a module in a folder of `sys.path` that cannot be listed, which Python would pass over.

    The sandbox shows a game's package but not the folder around it, as with `pip install -e` of one in src/.
    """

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        for folder in sys.path if path is None else ():
            for file in (os.path.join(folder, name, "__init__.py"), os.path.join(folder, f"{name}.py")):
                if os.path.isfile(file):
                    return spec_from_file_location(name, file)
        return None


if __name__ == "__main__":
    from showring.bots.simulator import serve

    sys.meta_path.append(_UnlistedFinder())
    serve()
