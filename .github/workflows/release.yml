# A tag such as v0.1.0 publishes the six platform packages, then the main one. A run by hand only builds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST_VERSION: '1.95'
  BUILD: npm ci --ignore-scripts && npm run build && node scripts/pack.mjs packed && node scripts/try-packed.mjs packed

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runners give the widest range of glibc versions.
          - { platform: linux-x64-gnu, runner: ubuntu-22.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-22.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-latest }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Build, pack and try
        if: matrix.platform != 'linux-x64-musl'
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal
          RUSTUP_TOOLCHAIN="$RUST_VERSION" bash -c "$BUILD"
      - name: Build, pack and try in Alpine
        if: matrix.platform == 'linux-x64-musl'
        # An addon must share Node's C library, so it cannot be linked statically.
        run: >
          docker run --rm --volume "$PWD:/src" --workdir /src --env RUSTFLAGS=-Ctarget-feature=-crt-static
          "rust:$RUST_VERSION-alpine" sh -c "apk add --no-cache nodejs npm musl-dev && $BUILD"
      - uses: actions/upload-artifact@v4
        with:
          name: platform-${{ matrix.platform }}
          path: packed/self-heal-${{ matrix.platform }}-*.tgz
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: matrix.platform == 'linux-x64-gnu'
        with:
          name: main
          path: packed/self-heal-[0-9]*.tgz
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v5
      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          main="./main/self-heal-${GITHUB_REF_NAME#v}.tgz"
          test -f "$main" || { echo "The tag $GITHUB_REF_NAME is not the version in package.json"; exit 1; }
          registry="$(npm config get registry)"
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./platform-*/*.tgz "$main"; do npm publish "$tarball" --access public; done
