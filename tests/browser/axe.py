"""Accessibility checks by axe-core."""

from axe_playwright_python.sync_playwright import Axe

# Preloading would fetch the stylesheets again, for rules that are off anyway.
OPTIONS = {"resultTypes": ["violations"], "preload": False}


def assert_accessible(page):
    """Fails on any serious or critical fault in the page as it now stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    report = page.evaluate("options => axe.run(options)", OPTIONS)
    faults = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in report["violations"]
        if violation["impact"] in {"serious", "critical"}
        for node in violation["nodes"]
    ]
    assert not faults, "\n".join([page.url, *faults])
