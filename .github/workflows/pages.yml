name: Playground

# The repository's settings must take Pages from GitHub Actions.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown

      - name: Find where links lead
        env:
          CORELAB_PLAYGROUND: ${{ vars.CORELAB_PLAYGROUND }}
          GH_TOKEN: ${{ github.token }}
        run: |
          address=$(release/playground-address)
          echo "CORELAB_PLAYGROUND=$address" >> "$GITHUB_ENV"

      - name: Gather the crates' licences
        run: |
          cargo install --locked --features cli cargo-about@0.9.3
          release/notices wasm32-unknown-unknown notices.txt wasm

      - run: cargo install --locked mdbook@0.5.2
      - run: npm ci --prefix editors --ignore-scripts
      - run: npm run --prefix editors playground -- --build-only --notices notices.txt
      - run: npm run --prefix editors playground-size
      - uses: actions/upload-pages-artifact@v4
        with:
          path: editors/web/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
