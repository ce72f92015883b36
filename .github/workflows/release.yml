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
  OLDEST_GLIBC: '2.34'
  BUILD: npm ci --ignore-scripts && npm run build && node scripts/pack.mjs packed && node scripts/try-packed.mjs packed

jobs:
  build:
    strategy:
      matrix:
        include:
          # The container's glibc, and not the runner's, decides how old a system the binaries run on.
          - { platform: linux-x64-gnu, runner: ubuntu-24.04, container: 'rust:1.95-bookworm' }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm, container: 'rust:1.95-bookworm' }
          - { platform: linux-x64-musl, runner: ubuntu-latest }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Name this repository, as trusted publishing requires
        run: npm pkg set repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - name: Build, pack and try
        if: matrix.platform != 'linux-x64-musl'
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal
          RUSTUP_TOOLCHAIN="$RUST_VERSION" bash -c "$BUILD"
      - name: Check that no newer glibc is needed than the docs say
        if: matrix.container
        run: |
          needed="$(objdump -p native/* | grep -oP 'GLIBC_\K[0-9.]+')"
          test "$(printf '%s\n' "$needed" "$OLDEST_GLIBC" | sort -V | tail -1)" = "$OLDEST_GLIBC"
      - name: Build, pack and try in Alpine
        if: matrix.platform == 'linux-x64-musl'
        # An addon must share Node's C library, so it cannot be linked statically.
        run: >
          docker run --rm --volume "$PWD:/src" --workdir /src --env RUSTFLAGS=-Ctarget-feature=-crt-static
          "rust:$RUST_VERSION-alpine" sh -c "apk add --no-cache nodejs npm musl-dev && $BUILD"
      - uses: actions/upload-artifact@v7
        with:
          name: platform-${{ matrix.platform }}
          path: packed/self-heal-${{ matrix.platform }}-*.tgz
          if-no-files-found: error
          overwrite: true
      - uses: actions/upload-artifact@v7
        if: matrix.platform == 'linux-x64-gnu'
        with:
          name: main
          path: packed/self-heal-[0-9]*.tgz
          if-no-files-found: error
          overwrite: true

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      # npm trades this job's identity for a short-lived token.
      id-token: write
    steps:
      - uses: actions/setup-node@v7
        with:
          # Trusted publishing needs npm 11.5.1, which older versions of Node do not bring.
          node-version: 24
      - uses: actions/download-artifact@v8
      - name: Publish what an earlier try has not
        run: |
          version="${GITHUB_REF_NAME#v}"
          main="./main/self-heal-$version.tgz"
          test -f "$main" || { echo "The tag $GITHUB_REF_NAME is not the version in package.json"; exit 1; }
          for tarball in ./platform-*/*.tgz "$main"; do
            package="$(basename "$tarball" "-$version.tgz")@$version"
            if [ -n "$(npm view "$package" version 2>/dev/null)" ]; then
              echo "$package is published already"
            else
              npm publish "$tarball" --access public
            fi
          done
