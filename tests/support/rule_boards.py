"""The built-in rules, and those of their tests that have a board which can be exported."""

import os
import shlex

import yaml
from doctor import PROJECT

# PACK=ti tries that pack alone.
PACKS = [yaml.load(path.read_text(), yaml.CBaseLoader)
         for path in sorted(PROJECT.glob(f"rules/{os.environ.get('PACK', '*')}/*.yaml"))]
RULES = [rule for pack in PACKS for rule in pack.get("rules", [])]
RULES_WITH_ACTIONS = {rule["id"] for rule in RULES if any("actions" in fix for fix in rule.get("fixes", []))}
OPTIONS = {"app", "model", "backend", "soc", "require", "user", "service"}


def listed(value):
    return [value] if isinstance(value, str) else value


def board_tests():
    tests = [test for pack in PACKS for test in pack.get("tests", [])]
    return [test for test in tests if "fires" in test and "board" in test and not {"assume", "log"} & set(test)
            and set(test.get("given", {})) <= OPTIONS]


def options_of(test):
    """The options with which the sandbox judges that test's board."""
    options = [f"--{name} {shlex.quote(value)}" for name, values in test.get("given", {}).items()
               for value in listed(values)]
    if "acme" in test["board"] or test["board"].startswith("common-"):
        options.append("--rules /.tools/acme")
    return " ".join(options)
