# This project's own site: the example games, and the manual.
site_name: Statutebook
site_description: Games in which the players rewrite the rules, with every wording that each rule ever had.
use_directory_urls: false

theme:
  name: material
  font: false

plugins:
  - statutebook

markdown_extensions:
  - tables
  - pymdownx.superfences

nav:
  - Manual:
      - tutorial.md
      - publishing.md
      - reading.md
      - commands.md
      - log-format.md
      - importing.md
      - audit.md
      - exports.md
      - performance.md
      - architecture.md
