# Builds the kits and the `hulltrace` command for a tag such as v0.2.0, and attaches them to a draft release.
# Started by hand, it only builds them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  kit:
    runs-on: ubuntu-latest
    # The system that the kits are tested on.
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        target: [gba, cortex-m0, cortex-m4f, riscv32, psx, host]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the kit, and run its examples
        run: .ci/kit "$TARGET"
      - run: tar -czf "hulltrace-kit-$TARGET.tar.gz" -C target/kits "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: kit-${{ matrix.target }}
          path: "*.tar.gz"
          if-no-files-found: error

  command:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: x86_64-linux, file: hulltrace }
          - { runner: macos-latest, platform: aarch64-macos, file: hulltrace }
          - { runner: windows-latest, platform: x86_64-windows, file: hulltrace.exe }
    defaults:
      run:
        shell: bash
    env:
      PLATFORM: ${{ matrix.platform }}
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release --package hulltrace-cli
      - name: Read a level with it
        run: '"target/release/$FILE" info crates/hulltrace-maps/assets/course.bsp'
      - run: tar -czf "hulltrace-$PLATFORM.tar.gz" README.md LICENSE-APACHE LICENSE-MIT -C target/release "$FILE"
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.platform }}
          path: "*.tar.gz"
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [kit, command]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
