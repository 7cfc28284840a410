site_name: Our Nomic
site_description: Every rule we made, and every wording that it had.
# The public address, for the sitemap, the feed and link previews. The workflow sets SITE_URL.
site_url: !ENV [SITE_URL, null]
use_directory_urls: false

theme:
  name: material
  font: false

plugins:
  - statutebook:
      archive: archive
      # credit: Played by the members of our club.
      # licence: CC BY 4.0

nav:
  - About: about.md
