import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from calthbot.core.refusals import Refused
from calthbot.table.workers import Workers


async def test_a_job_that_overruns_is_killed_and_a_crowd_is_turned_away():
    workers = Workers()
    try:
        assert await workers.run(os.getpid) != os.getpid()
        with pytest.raises(Refused, match="too long"):
            await workers.run(time.sleep, 600, seconds=0.2)
        results = await asyncio.gather(
            *(workers.run(abs, -1) for _ in range(10)), return_exceptions=True
        )
        assert results[:8] == [1] * 8 and all("busy" in str(refusal) for refusal in results[8:])
    finally:
        await workers.close()


ORPHAN = """
import asyncio, os, time
from calthbot.table.workers import Workers

async def main():
    workers = Workers()
    await workers.run(os.getpid)
    job = asyncio.create_task(workers.run(time.sleep, 600, seconds=600))
    await asyncio.sleep(0.5)
    os._exit(0)

asyncio.run(main())
"""


def test_a_busy_worker_exits_with_its_parent():
    # The workers share the pipe, so this returns only once they are gone.
    ended = subprocess.run(
        [sys.executable, "-c", ORPHAN], capture_output=True, timeout=120, cwd=Path.cwd()
    )
    assert ended.returncode == 0


def run_out_of_memory():
    raise MemoryError


async def test_a_job_that_is_lost_twice_fails_health_until_another_is_done():
    workers = Workers(1)
    try:
        with pytest.raises(Refused, match="could not work that out"):
            await workers.run(run_out_of_memory)
        assert not await workers.is_well()
        assert await workers.run(abs, -1) == 1 and await workers.is_well()
    finally:
        await workers.close()


async def test_one_persons_jobs_leave_a_process_and_the_queue_to_others():
    workers = Workers(2)
    greedy = [asyncio.create_task(workers.run(time.sleep, 600, asker=1)) for _ in range(9)]
    try:
        await asyncio.sleep(0)
        assert await workers.run(abs, -1, asker=2) == 1
        assert not any(job.done() for job in greedy)
    finally:
        for job in greedy:
            job.cancel()
        await workers.close()
