"""The files that `--explain` writes."""

import re
from pathlib import Path

from locator.model.image import save_image
from locator.model.results import Method, Result
from locator.pipeline.homepage import Homepage


def explain(page: Homepage, result: Result, method: Method, screenshot: Path | None, folder: Path) -> None:
    """For each teaser, write its template's HTML and image, and a picture of its matches."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, article in enumerate(result.articles, 1):
        if article.url is None:
            continue
        slug = "-".join(re.findall(r"\w+", article.url.rstrip("/").rpartition("/")[2]))[:40]
        for count, template in enumerate(page.template(article.url), 1):
            (folder / f"{number:03}-{slug}-{count}-template.html").write_text(template.html, "utf-8")
            save_image(folder / f"{number:03}-{slug}-{count}-template.png", template.image)
        for count, matches in enumerate(page.matches(article.url, method=method, screenshot=screenshot), 1):
            save_image(folder / f"{number:03}-{slug}-{count}-matches.png", matches)
