from tests.derive.surveyed import surveyed  # noqa: F401
