import asyncio

from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.cluster.leases import Elsewhere
from solrace_server.store.opening import opened
from tests.support.wire import eventually


async def test_a_task_that_is_claimed_as_it_is_handed_back_is_tried_again(tmp_path, clock):
    async with opened(tmp_path, None) as store:
        tasks, tries, put = ClubTasks(store, clock), [], store.put
        handed_back, answered = asyncio.Event(), asyncio.Event()

        async def look(club, subject):
            tries.append(subject)
            if len(tries) == 1:
                raise Elsewhere("another node")

        async def put_with_a_late_answer(*arguments):
            await put(*arguments)
            handed_back.set()
            await answered.wait()

        tasks.handlers[Task.EVENT], store.put = look, put_with_a_late_answer
        await tasks.add("club", Task.EVENT, "first")
        await tasks.do_the_due()
        await handed_back.wait()
        await tasks.do_the_due()
        answered.set()
        await eventually(lambda: tries == ["first", "first"])
        await tasks.close()
