"""Browser profiles that tests take turns with, since opening one costs more than most tests do."""

from collections import defaultdict

from tests.standins.tab import PATIENCE

VIEWPORT = {"width": 1366, "height": 900}
_idle = defaultdict(list)


async def take_page(browser, site):
    """A blank page of the site, in a profile that has nothing stored and that no other page uses."""
    if _idle[browser, site]:
        return _idle[browser, site].pop()
    context = await browser.new_context(viewport=VIEWPORT)
    context.set_default_timeout(PATIENCE * 1000)
    page = await context.new_page()
    await page.goto(f"{site.url}/blank")
    return page


async def give_back(browser, site, page):
    for other in page.context.pages:
        if other is not page:
            await other.close()
    await page.unroute_all(behavior="ignoreErrors")
    await page.goto(f"{site.url}/blank")
    await page.evaluate("() => localStorage.clear()")
    _idle[browser, site].append(page)
