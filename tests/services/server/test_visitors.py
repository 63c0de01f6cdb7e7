import asyncio
from collections import Counter

import pytest

from showring import limits
from showring.server.visitors import FairToVisitors


@pytest.mark.parametrize("slow", ["page", "reader"])
def test_an_address_with_slow_pages_or_slow_downloads_holds_up_no_other(slow):
    statuses, drawing = Counter(), Counter()

    async def run():
        release = asyncio.Event()

        async def site(scope, receive, send):
            drawing[scope["client"][0]] += 1
            if (slow, scope["client"][0]) == ("page", "hog"):
                await release.wait()
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "more_body": True})
            await send({"type": "http.response.body"})

        async def get(address):
            async def send(message):
                if "status" in message:
                    statuses[address, message["status"]] += 1
                elif (slow, address) == ("reader", "hog"):
                    await release.wait()

            await app({"type": "http", "client": (address, 1)}, None, send)

        app = FairToVisitors(site)
        hogging = asyncio.gather(*(get("hog") for _ in range(limits.GUEST_CALLS + 5)))
        await asyncio.sleep(0)
        await asyncio.wait_for(get("other"), 30)
        assert drawing["hog"] == (8 if slow == "page" else limits.GUEST_CALLS)
        release.set()
        await hogging
        await get("hog")

    asyncio.run(run())
    assert statuses == {("hog", 200): limits.GUEST_CALLS + 1, ("hog", 429): 5, ("other", 200): 1}
