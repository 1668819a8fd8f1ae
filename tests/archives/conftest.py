import pytest

from locator.archives import resolve


@pytest.fixture
def opened(tmp_path):
    """Save archives in a folder, and open the folder's homepage, or the page named as after `#`."""

    def opened(*contents, page=None):
        for number, content in enumerate(contents):
            (tmp_path / f"{number}.warc").write_bytes(content)
        return resolve(f"{tmp_path}#{page}" if page else tmp_path)

    return opened
