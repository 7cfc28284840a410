# Imports what is new in each imported game, commits it, and publishes the archive.
# GitHub stops a public repository's schedule after 60 days without activity; its Actions tab restarts it.
name: Update

on:
  schedule:
    - cron: "CRON"
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  update:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/statutebook
          key: update-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: update-
      # A source that fails leaves its game as it was. The rest is published, and the run fails at its end.
      - id: update
        run: statutebook update
        continue-on-error: true
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Commit what is new
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git add --all
          git diff --cached --quiet || { git commit --message 'Update the imported games' && git push; }
      - run: statutebook build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/cache/save@v5
        with:
          path: ~/.cache/statutebook
          key: update-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
      - if: steps.update.outcome == 'failure'
        run: |
          echo 'A game could not be updated: see the step "statutebook update".'
          exit 1
