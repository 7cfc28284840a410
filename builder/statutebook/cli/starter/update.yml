# Imports what is new in each imported game, commits it, and publishes the archive.
# GitHub stops a public repository's schedule after 60 days without activity; its Actions tab restarts it.
# If a source is another private repository, put a token that can read it in the secret SOURCES_TOKEN.
name: Update

on:
  schedule:
    - cron: "CRON"
  workflow_dispatch:

permissions:
  contents: write
  issues: read
  pull-requests: read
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
    env:
      HAS_PRIVATE_SOURCES: ${{ secrets.SOURCES_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # This repository's own history may be a game's source.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      # Some formats of rules need a newer Pandoc than Ubuntu's.
      - uses: pandoc/actions/setup@v1
        with:
          version: "3.12.1"
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/statutebook
          key: update-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: update-
      - name: Let git use the token, on this host alone
        run: |
          git config --global "credential.$GITHUB_SERVER_URL.helper" \
            '!answer() { echo username=x-access-token; echo "password=$GITHUB_TOKEN"; }; answer'
          # The runner has no key for sources that were cloned over SSH.
          host=${GITHUB_SERVER_URL#*://}
          git config --global --add "url.$GITHUB_SERVER_URL/.insteadOf" "git@$host:"
          git config --global --add "url.$GITHUB_SERVER_URL/.insteadOf" "ssh://git@$host/"
      # A source that fails leaves its game as it was. The rest is published, and the run fails at its end.
      - id: update
        run: statutebook update
        continue-on-error: true
        env:
          GITHUB_TOKEN: ${{ secrets.SOURCES_TOKEN || github.token }}
      - name: Commit what is new
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git add --all
          git diff --cached --quiet || { git commit --message 'Update the imported games' && git push; }
      - run: statutebook build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      # The next run goes on from here, even if this one failed. But anyone can read a public repository's
      # cache, so that must hold no private source.
      - uses: actions/cache/save@v5
        if: always() && (github.event.repository.private || env.HAS_PRIVATE_SOURCES != 'true')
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
