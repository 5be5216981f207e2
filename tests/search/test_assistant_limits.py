"""No query keeps `kg mcp` from answering, or floods the assistant."""

import json

import anyio
from mcp import Client

from kg.web import assistant

ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b) AS sum"
RUNNING = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.kg IS NOT NULL RETURN metaData"


def converse(workspace, talk):
    async def session():
        async with Client(assistant.create_server(workspace)) as client:

            async def ask(text):
                return (await client.call_tool("cypher", {"text": text})).content[0].text

            await talk(ask)

    anyio.run(session)


async def until(condition):
    with anyio.fail_after(20):
        while not condition():
            await anyio.sleep(0.05)


def test_a_slow_query_ends_at_the_time_limit(workspace, cypher, monkeypatch):
    async def talk(ask):
        assert "time limit" in await ask(ENDLESS)
        await until(lambda: not cypher(RUNNING))

    monkeypatch.setattr(assistant, "MOST_SECONDS", 0.5)
    converse(workspace, talk)


def test_a_slow_query_blocks_no_other_and_can_be_cancelled(workspace, cypher, monkeypatch):
    async def talk(ask):
        async with anyio.create_task_group() as asking:
            asking.start_soon(ask, ENDLESS)
            await until(lambda: cypher(RUNNING))
            assert json.loads(await ask("RETURN 1 AS one"))["rows"] == [{"one": 1}]
            asking.cancel_scope.cancel()
        await until(lambda: not cypher(RUNNING))

    monkeypatch.setattr(assistant, "MOST_SECONDS", 60)
    converse(workspace, talk)


def test_an_answer_has_a_cap_in_bytes_and_says_when_it_is_cut(workspace):
    async def talk(ask):
        endless = json.loads(await ask("UNWIND range(1, 1000000000000) AS n RETURN n"))
        assert (endless["total"], len(endless["rows"])) == ("more than 5,000", 200)
        wide = await ask("UNWIND range(1, 50) AS n RETURN [x IN range(1, 2000) | 'é'] AS text")
        assert len(wide.encode()) <= assistant.MOST_BYTES
        assert (json.loads(wide)["total"], len(json.loads(wide)["rows"])) == (50, 8)
        assert "first 8 rows" in json.loads(wide)["cut"]
        assert "One row is more" in await ask("RETURN range(1, 30000) AS numbers")
        assert json.loads(await ask("MATCH (p:Paper) RETURN p")) == {"total": 0, "rows": []}

    converse(workspace, talk)
