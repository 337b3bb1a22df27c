import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def command():
    """The built command."""
    subprocess.run(
        ["cargo", "build", "--locked", "--quiet", "--workspace", "--exclude=matchplay-py", "--all-features"],
        cwd=ROOT,
        check=True,
    )
    return str(ROOT / "target/debug/matchplay")
