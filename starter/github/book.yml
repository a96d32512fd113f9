# Checks each pull request, and publishes the default branch to GitHub Pages.
name: Book

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # To install rollbook from a git repository, give this repository variable its URL.
      ROLLBOOK_GIT: ${{ vars.ROLLBOOK_GIT }}
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is the book without it.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/rollbook
          key: rollbook-${{ runner.os }}-${{ vars.ROLLBOOK_GIT }}
      - name: Install rollbook
        run: |
          rustup update stable
          cargo install --locked --root ~/rollbook ${ROLLBOOK_GIT:+--git "$ROLLBOOK_GIT"} rollbook
          echo ~/rollbook/bin >> "$GITHUB_PATH"
      - name: Check the book
        run: rollbook check --format github
      - name: Say what changes in the game
        if: github.event_name == 'pull_request'
        run: rollbook diff HEAD^ HEAD >> "$GITHUB_STEP_SUMMARY"
      - name: Build the site
        run: rollbook build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
