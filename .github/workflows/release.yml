name: Release

# A version tag drafts a release, and publishes the extension where there is a token for it.
# A run by hand only builds the files.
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
  prepare:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      version: ${{ steps.version.outputs.version }}
      playground: ${{ steps.playground.outputs.address }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Check that the extension, the changelog and the tag have one version
        id: version
        run: |
          version=$(jq --raw-output .version editors/vscode/package.json)
          test "$GITHUB_REF_TYPE" != tag || test "$GITHUB_REF_NAME" = "v$version"
          python3 release/notes.py CHANGELOG.md "$version"
          echo "version=$version" >> "$GITHUB_OUTPUT"

      - name: Find where links lead
        id: playground
        env:
          CORELAB_PLAYGROUND: ${{ vars.CORELAB_PLAYGROUND }}
          GH_TOKEN: ${{ github.token }}
        run: |
          address=$(release/playground-address)
          echo "address=$address" | tee -a "$GITHUB_OUTPUT"

  build:
    needs: prepare
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    env:
      RUSTUP_TOOLCHAIN: stable
      VERSION: ${{ needs.prepare.outputs.version }}
      CORELAB_PLAYGROUND: ${{ needs.prepare.outputs.playground }}
      TARGET: ${{ matrix.target }}
      BINARY: ${{ github.workspace }}/target/${{ matrix.target }}/release/corelab${{ matrix.suffix }}
    steps:
      # The binary embeds text files, which must be the same on every platform.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET,wasm32-unknown-unknown"

      - name: Build the binary for glibc 2.28
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --release --locked --package corelab --target "$TARGET.2.28"

      - name: Build the binary
        if: runner.os != 'Linux'
        run: cargo build --release --locked --package corelab --target "$TARGET"

      - run: python release/check_runtime.py "$BINARY"

      - name: Check that the binary has that version too
        run: test "$("$BINARY" --version)" = "corelab $VERSION"

      - name: Run the tests, on the binary that is shipped
        run: CORELAB_UNDER_TEST="$BINARY" cargo test --locked

      - name: Gather the crates' licences
        run: |
          cargo install --locked --features cli cargo-about@0.9.3
          release/notices "$TARGET" target/notices.txt
          release/notices "$TARGET" crates/python/THIRD-PARTY-NOTICES.txt python
          release/notices wasm32-unknown-unknown target/wasm-notices.txt wasm

      - name: Pack the binary
        run: python release/pack.py --binary "$BINARY" --target "$TARGET" --notices target/notices.txt --out out

      - name: Pack the extension, with the binary and the WebAssembly module
        env:
          PLATFORM: ${{ matrix.vscode }}
        run: |
          npm ci --prefix editors --ignore-scripts
          npm run --prefix editors vsix -- --binary "$BINARY" --target "$PLATFORM" \
            --notices target/notices.txt --notices target/wasm-notices.txt --out "out/corelab-$VERSION-$PLATFORM.vsix"

      - name: Pack the extension for browsers and other platforms
        if: matrix.vscode == 'linux-x64'
        run: |
          npm run --prefix editors vsix -- --no-binary \
            --notices target/wasm-notices.txt --out "out/corelab-$VERSION-no-binary.vsix"

      # Not with zig: its unwinder crashes when Python, at its exit, ends a daemon thread that is inside a call.
      - name: Build the wheel, on Linux in a container with glibc 2.28
        uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.1
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --strip --manifest-path crates/python/Cargo.toml --target-dir target/wheel --out out

      - name: Test the wheel against the binary
        run: |
          pip install pytest out/corelab-*.whl
          CORELAB="$BINARY" python -m pytest crates/python/tests

      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: out
      - name: Draft the release
        working-directory: out
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          python3 ../release/notes.py ../CHANGELOG.md "${GITHUB_REF_NAME#v}" > notes.md
          sha256sum corelab-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file notes.md corelab-* SHA256SUMS

  # A job for each, so that one registry's failure neither stops the other nor repeats it.
  publish:
    name: Publish to ${{ matrix.registry }}
    needs: release
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include:
          - { registry: the Marketplace, tool: "@vscode/vsce@3.9.2", token: VSCE_PAT }
          - { registry: Open VSX, tool: ovsx@1.5.0, token: OVSX_PAT }
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish each platform's extension, and the one for browsers
        env:
          TOOL: ${{ matrix.tool }}
          TOKEN_NAME: ${{ matrix.token }}
          TOKEN: ${{ secrets[matrix.token] }}
        run: |
          if [ -z "$TOKEN" ]; then
            echo "::notice::The extension was not published, since the secret $TOKEN_NAME is not set."
            exit
          fi
          env "$TOKEN_NAME=$TOKEN" npx --yes --ignore-scripts "$TOOL" publish --skip-duplicate --packagePath corelab-*.vsix
