from tests.web.browsing import browser, page  # noqa: F401
