"""Screenshots on S3, against moto's server on loopback."""

import fsspec
import pytest
from moto.server import ThreadedMotoServer
from s3fs import S3FileSystem

from locator.model.geometry import Box
from locator.store.pages.captures import tile_digests
from locator.store_api import Store
from tests.stored_pages import HOME, page


@pytest.fixture
def bucket(monkeypatch):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {"endpoint_url": "http://{}:{}".format(*server.get_host_and_port()), "key": "test", "secret": "test"}
    monkeypatch.setitem(fsspec.config.conf, "s3", settings)  # as the variables FSSPEC_S3_* set it
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    files = S3FileSystem(use_listings_cache=False)
    files.mkdir("bucket")
    yield files
    server.stop()


def test_screenshots_are_written_read_measured_copied_and_deleted(bucket, store, record, track, tmp_path):
    assert "failed" in track("screenshots", "--location", "s3://no-such-bucket/shots", code=2).err
    track("screenshots", "--location", "s3://bucket/shots")
    record(page(0, "ab", shade=100), page(1, "ab", shade=100))
    assert len(bucket.find("bucket")) == 2  # the two tiles that both captures share
    across_both = store.screenshots.crop(tile_digests(store, 2), Box(0, 2040, 8, 16))
    assert across_both.convert("L").getextrema() == pytest.approx((100, 100), abs=2)
    assert "unreachable" not in track("status").out

    track("copy", tmp_path / "copy.db", "--screenshots", tmp_path / "shots")
    with Store(tmp_path / "copy.db") as copy:
        assert all(map(copy.screenshots.has, tile_digests(copy, 1)))
    track("remove", HOME, "--delete-history")
    assert bucket.find("bucket") == []
