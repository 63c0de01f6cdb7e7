"""One Chromium for all the tests that a process runs."""

import asyncio
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The first is the same engine without the windows, which saves a third of the CPU."""
UNWANTED_FEATURES = """WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI
    SpareRendererForSitePerProcess RenderDocument ProactivelySwapBrowsingInstance
    AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch"""
"""The first four load pages of Chromium's own for each window, which is most of a short test's CPU time.
The next two build a frame afresh for each page that it loads.
The rest are from Playwright's list, which this one replaces."""
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--in-process-gpu --enable-features=NetworkServiceInProcess2 --disable-software-rasterizer "
    "--js-flags=--max-optimized-bytecode-size=0,--no-maglev,--single-threaded "
    f"--disable-features={','.join(UNWANTED_FEATURES.split())}"
)
"""A test's pages are too short-lived to repay helper processes or V8's optimising compilers."""


@pytest.fixture(scope="session")
def chromium(programs):
    """The browser, and Playwright's event loop."""
    assert CHROMIUM, "these tests need chromium on PATH"
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split()), loop
        asyncio._set_running_loop(loop)


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright's event loop counts as running only for this module, or no other test could run its own."""
    running, loop = chromium
    asyncio._set_running_loop(loop)
    yield running
    for context in running.contexts:
        context.close()
    asyncio._set_running_loop(None)
