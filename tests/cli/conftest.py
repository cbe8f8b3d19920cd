import json

import pytest

from curator.cli import main


@pytest.fixture
def run(capsys):
    """run(*arguments, status=0) gives what a command printed, decoded if it was asked for JSON."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert ended.value.code == status, out + err
        return json.loads(out) if "--json" in arguments else out + err

    return run
