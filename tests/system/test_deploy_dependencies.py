"""An install without the development tools, as the image has, must still hold all that the servers import."""

import tomllib
from importlib.metadata import packages_distributions

from packaging.utils import canonicalize_name

from tests.system.compose import ROOT
from tests.system.stack import showring_json, up


def locked_for_running():
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    needed, waiting = set(), ["showring"]
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            versions = [package for package in packages if package["name"] == name]
            waiting += [each["name"] for package in versions for each in package.get("dependencies", ())]
    return needed


def test_the_stack_runs_on_its_declared_dependencies_alone(tmp_path):
    needed = locked_for_running()
    others = [
        module
        for module, distributions in packages_distributions().items()
        if module.isidentifier() and not needed & set(map(canonicalize_name, distributions))
    ]
    assert "pytest" in others
    hide = f"import sys\nfor name in {others}:\n    sys.modules.setdefault(name, None)\n"
    (tmp_path / "sitecustomize.py").write_text(hide)
    bare = {"PYTHONPATH": tmp_path}
    with up(tmp_path / "data", env=bare) as stack:
        run = ["run", "fetch", "random", "random", "--deals", 2, "--server", stack.address]
        assert showring_json(*run, env=bare)["matches"] == 4
