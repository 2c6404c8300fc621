name: Release

# A version tag drafts a release. A run by hand only builds the files.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest glibc among the runners, so that the binaries run on older systems too.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/corelab${{ matrix.suffix }}
    steps:
      # The binary embeds text files, which must be the same on every platform.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Build the binary
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --package corelab --target "$TARGET"

      - name: Check that the binary, the extension and the tag have one version
        run: |
          version=$(node -p "require('./editors/vscode/package.json').version")
          test "$("$BINARY" --version)" = "corelab $version"
          test "$GITHUB_REF_TYPE" != tag || test "$GITHUB_REF_NAME" = "v$version"
          echo "VERSION=$version" >> "$GITHUB_ENV"

      - name: Try the binary
        run: |
          "$BINARY" check examples
          "$BINARY" setup helix --dry-run

      - name: Pack the binary
        run: |
          name=corelab-$VERSION-$TARGET
          mkdir -p out "$name/completions"
          cp -R "$BINARY" README.md LICENSE-* docs examples "$name"
          "$BINARY" man > "$name/corelab.1"
          for shell in bash fish powershell zsh; do
            "$BINARY" completions "$shell" > "$name/completions/corelab.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then 7z a "out/$name.zip" "$name"; else tar -czf "out/$name.tar.gz" "$name"; fi

      - name: Pack the extension
        env:
          PLATFORM: ${{ matrix.vscode }}
        run: |
          npm ci --prefix editors
          npm run --prefix editors vsix -- --binary "$BINARY" --target "$PLATFORM" --out "out/corelab-$VERSION-$PLATFORM.vsix"

      - name: Pack the extension for other platforms
        if: matrix.vscode == 'linux-x64'
        run: npm run --prefix editors vsix -- --no-binary --out "out/corelab-$VERSION-no-binary.vsix"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum corelab-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes corelab-* SHA256SUMS
