"""What the deployment's files and the server reference promise, checked without starting the services."""

import json
import re
import subprocess
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from prometheus_client.metrics import MetricWrapperBase

from showring import limits, metrics
from showring.server.grpc.access import ROLES, variable
from showring.tournaments.organising import _RANGES
from showring.tournaments.schedules.swiss import MOST_ROUNDS
from showring_engine.bots import MAX_SEARCH_NODES, MAX_SEARCH_SECONDS
from showring_engine.registry import load_game
from showring_engine.toml_files import MAX_FILE_BYTES
from tests.system.compose import ROOT, SECRETS, compose_config, compose_services, mounts

PAGE = (ROOT / "docs/server-reference.md").read_text()
ALERTS = (ROOT / "deploy/prometheus/alerts.yml").read_text()
DASHBOARD = (ROOT / "deploy/grafana/dashboards/showring.json").read_text()
EXAMPLE = (ROOT / ".env.example").read_text()
METRICS = {
    each._name + "_total" * (each._type == "counter"): each._labelnames
    for each in vars(metrics).values()
    if isinstance(each, MetricWrapperBase)
}


@pytest.fixture(scope="module")
def services():
    return compose_services({})


def rows(heading, page=PAGE):
    """The cells of each row in that section's tables."""
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for table in re.findall(r"(?m)(?:^\|.*\n)+", section) for line in table.splitlines()[2:]]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def metric_names(text):
    return {name.removesuffix("_bucket") for name in re.findall(r"showring_\w+", text)}


def published(services):
    return {
        name: port.partition(":")[0] if isinstance(port, str) else port["host_ip"]
        for name, service in services.items()
        for port in service.get("ports", ())
    }


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default(secret):
    done = compose_config(SECRETS | {secret: ""})
    assert done.returncode and "set it in .env" in done.stderr
    assert f"\n{secret}=\n" in EXAMPLE


def test_the_example_settings_are_those_that_compose_reads():
    text = "".join(path.read_text() for path in [ROOT / "docker-compose.yml", *ROOT.glob("deploy/*.yml")])
    assert set(re.findall(r"(?m)^#?(\w+)=", EXAMPLE)) == {*re.findall(r"\$\{(\w+)", text), "COMPOSE_FILE"}


def test_only_the_gateway_and_the_pages_are_published_and_only_on_loopback(services):
    assert published(services) == {"gateway": "127.0.0.1", "web": "127.0.0.1"}
    assert published(compose_services({}, "deploy/show-grafana.yml"))["grafana"] == "127.0.0.1"


def test_workers_keep_the_sandbox_on_and_no_container_is_loosened_for_it(services):
    assert services["worker"]["environment"]["SHOWRING_SANDBOX"] == ""
    assert [name for name, service in services.items() if "unconfined" in str(service)] == []


def test_each_secret_reaches_only_the_containers_that_need_it(services):
    holders = {
        secret: {name for name, service in services.items() if value in str(service.get("environment"))}
        for secret, value in SECRETS.items()
    }
    assert holders == {
        "SHOWRING_OPERATOR_TOKEN": {"engine", "matchlog", "tournament"},
        "SHOWRING_SERVICE_TOKEN": {"engine", "matchlog", "tournament", "worker"},
        "SHOWRING_ENGINE_TOKEN": {"engine", "matchlog"},
        "PAGES_TOKEN": {"engine", "matchlog", "tournament", "web"},
        "POSTGRES_PASSWORD": {"matchlog", "postgres"},
        "REDIS_PASSWORD": {"redis", "tournament", "worker"},
        "GRAFANA_PASSWORD": {"grafana"},
    }


def test_every_container_is_checked_restarted_and_unable_to_change_the_hosts_files(services):
    for name, service in services.items():
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped", name
        assert all(read_only for _, source, read_only in mounts(service) if source.startswith("/")), name


def test_no_call_between_containers_goes_to_a_proxy(services):
    for name, service in services.items():
        settings = service.get("environment", {})
        called = {
            value.partition(":")[0] for key, value in settings.items() if key.endswith(("_SERVER", "_ENGINE"))
        }
        assert called <= set(settings.get("no_grpc_proxy", "").split(",")), name


def test_the_build_compiles_with_the_mypy_that_the_code_is_checked_with():
    locked = {
        each["name"]: each.get("version") for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    }
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]
    assert f"mypy=={locked['mypy']}" in build["requires"]


def test_the_image_gets_every_declared_dependency_from_the_lock():
    """test_install.py shows that those are all that the servers need."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    [locked] = [each["dependencies"] for each in packages if each["name"] == "showring"]
    assert {each["name"] for each in locked} == {
        canonicalize_name(Requirement(each).name) for each in declared
    }


def test_grafana_is_given_the_dashboard_and_the_data_source_that_it_names(services):
    folder, source, _ = next(mount for mount in mounts(services["grafana"]) if "provisioning" in mount[0])
    (data,) = yaml.safe_load((ROOT / source / "datasources/prometheus.yml").read_text())["datasources"]
    (provider,) = yaml.safe_load((ROOT / source / "dashboards/showring.yml").read_text())["providers"]
    assert provider["options"]["path"] == f"{folder}/dashboards"
    assert {panel["datasource"]["uid"] for panel in json.loads(DASHBOARD)["panels"]} == {data["uid"]}


@pytest.mark.parametrize("words", ["check config prometheus.yml", "test rules alerts.test.yml"])
def test_promtool_accepts_the_settings_and_the_alerts_fire_when_they_should(words):
    done = subprocess.run(
        ["promtool", *words.split()], cwd=ROOT / "deploy/prometheus", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_alert_is_tested_and_explained():
    alerts = set(re.findall(r"alert: (\w+)", ALERTS))
    tests = yaml.safe_load((ROOT / "deploy/prometheus/alerts.test.yml").read_text())["tests"]
    cases = [case for test in tests for case in test.get("alert_rule_test", ())]
    assert {case["alertname"] for case in cases if "exp_alerts" in case} == alerts
    assert {row[0] for row in rows("Alerts")} == alerts


def test_alerts_use_real_metrics_and_the_dashboard_shows_them_all():
    assert metric_names(ALERTS) <= set(METRICS)
    assert metric_names(DASHBOARD) == set(METRICS)


def test_the_page_lists_every_metric_with_its_labels():
    assert {row[0]: tuple(re.findall(r"\w+", row[1])) for row in rows("Metrics")} == METRICS


def test_the_page_lists_every_variable():
    sources = [ROOT / "setup.py", *ROOT.glob("services/**/*.py"), *ROOT.glob("engine/**/*.py")]
    read = {name for path in sources for name in re.findall(r"SHOWRING_[A-Z_]+", path.read_text())}
    for path in ROOT.glob("services/showring/cli/**/*.py"):  # A variable is named after its flag.
        flags = re.findall(r'setting\(\s*"--([a-z-]+)"', path.read_text())
        read |= {"SHOWRING_" + flag.upper().replace("-", "_") for flag in flags}
    roles = rows("Tokens", (ROOT / "docs/access.md").read_text())
    cells = [row[0] for row in rows("Settings")] + [row[1] for row in roles]
    listed = re.findall(r"SHOWRING_\w+", " ".join(cells))
    assert set(listed) == read | set(map(variable, ROLES))


def test_the_page_gives_every_limit_at_its_true_value():
    def spelled(name, value):
        if name.endswith("_BYTES"):
            return f"{value / 2**20:g} MiB"
        return f"{value / 86_400:g} days" if name == "IDLE_SECONDS" else f"{value:,}"

    single = {name: value for name, value in vars(limits).items() if name.isupper()}
    single |= {"MAX_SEARCH_NODES": MAX_SEARCH_NODES, "MAX_SEARCH_SECONDS": MAX_SEARCH_SECONDS}
    single |= {"MOST_ROUNDS": MOST_ROUNDS, "MAX_FILE_BYTES": MAX_FILE_BYTES}
    options = [option for game in ("fetch", "forever-home") for option in load_game(game).options]
    ranges = {(each.name, (each.least, each.most)) for each in options if type(each.default) is int}
    true = {(name, spelled(name, value)) for name, value in single.items()}
    true |= {(name, f"{least:,} to {most:,}") for name, (least, most) in ranges | set(_RANGES.items())}
    assert {(name, value) for _, value, name in rows("Limits")} == true


def test_the_pages_are_told_which_proxy_to_believe(services):
    told = compose_services({"FORWARDED_ALLOW_IPS": "172.16.0.0/12"})["web"]["environment"]
    assert told["FORWARDED_ALLOW_IPS"] == "172.16.0.0/12"
    assert services["web"]["environment"]["FORWARDED_ALLOW_IPS"] == "127.0.0.1,::1"
