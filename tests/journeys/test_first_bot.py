import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_example_in_the_docs_plays_a_game(serve):
    server = serve(RENTPARTY_CLOCK_SPEED=100)
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    given = {"SERVER": server.url, "TOKEN": server.manage("api_token", "bot@example.org")}
    printed = subprocess.check_output(
        [sys.executable, "-c", example], env=os.environ | given, timeout=120
    )
    assert re.fullmatch(rb"Winners: \[[01](, 1)?\]\n", printed)
