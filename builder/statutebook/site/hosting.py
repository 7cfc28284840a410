"""What hosts and search engines ask of a whole site: a sitemap, and a size within limits."""

import gzip
import re
from collections.abc import Iterator, Sequence
from html import escape

SITEMAP_URLS = 50_000
GITHUB_BYTES = 10**9
CLOUDFLARE_FILES = 20_000
CLOUDFLARE_FILE_BYTES = 25 * 2**20

_LOCATION = re.compile(r"<loc>(.*?)</loc>", re.DOTALL)


def sitemaps(own_sitemap: str, site_url: str, urls: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """The site's own addresses and ours. MkDocs' `lastmod` is only the day of the build, so it goes."""
    locations = sorted({*_LOCATION.findall(own_sitemap), *map(escape, urls)})
    parts = [
        _xml("urlset", "url", locations[at : at + SITEMAP_URLS])
        for at in range(0, len(locations) or 1, SITEMAP_URLS)
    ]
    main = parts[0]
    if len(parts) > 1:
        names = [f"sitemap-{number}.xml" for number in range(1, len(parts) + 1)]
        yield from zip(names, parts, strict=True)
        main = _xml("sitemapindex", "sitemap", [escape(site_url + name) for name in names])
    yield "sitemap.xml", main
    yield "sitemap.xml.gz", gzip.compress(main, 6, mtime=0)


def _xml(root: str, element: str, locations: Sequence[str]) -> bytes:
    entries = "".join(f"<{element}><loc>{location}</loc></{element}>\n" for location in locations)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{namespace}">\n{entries}</{root}>\n'.encode()
    )


def exceeded_limits(sizes: Sequence[int]) -> Iterator[str]:
    if sum(sizes) > GITHUB_BYTES:
        yield f"The site is {sum(sizes) / 10**9:.2f} GB, and GitHub Pages takes at most 1 GB."
    if len(sizes) > CLOUDFLARE_FILES:
        yield f"The site has {len(sizes):,} files, and Cloudflare Pages' free plan takes at most {CLOUDFLARE_FILES:,}."
    if max(sizes) > CLOUDFLARE_FILE_BYTES:
        yield f"The site has a file of {max(sizes) / 2**20:.0f} MiB, and Cloudflare Pages takes none over 25 MiB."
