from tests.browser.moderating import ADMIN_TOKEN
from tests.support.browser import async_fixture


@async_fixture
async def site(serve):
    return await serve(admin_token=ADMIN_TOKEN)
