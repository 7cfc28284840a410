# This project's own site: the example games, and the manual.
site_name: Statutebook
site_description: Games in which the players rewrite the rules, with every wording that each rule ever had.
use_directory_urls: false

theme:
  name: material
  font: false
  features: [navigation.expand]

plugins:
  - statutebook

markdown_extensions:
  - tables
  - pymdownx.superfences

nav:
  - Manual:
      - Bring a game in:
          - tutorial.md
          - importing.md
          - sources.md
          - proposals.md
          - agora.md
          - engines.md
      - Publish and use it:
          - publishing.md
          - customising.md
          - reading.md
          - searching.md
          - citing.md
          - exports.md
      - Reference:
          - commands.md
          - log-format.md
          - rule-text.md
          - audit.md
          - api.md
          - performance.md
          - architecture.md
