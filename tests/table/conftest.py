from contextlib import closing

import pytest

from tests.table.party import Table


@pytest.fixture
def table(tmp_path):
    with closing(Table(tmp_path)) as table:
        yield table
