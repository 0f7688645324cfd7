name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  CHECKPOINT_DISABLE: '1'

jobs:
  test:
    name: Test and package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Keep Node 20 for the install tests
        run: node -p '"WHYFORM_OLD_NODE=" + process.execPath' >> "$GITHUB_ENV"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      # The wrappers would change the output and exit codes that Whyform reads.
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: 1.15.5
          terraform_wrapper: false
      - uses: opentofu/setup-opentofu@v1
        with:
          tofu_version: 1.11.5
          tofu_wrapper: false

      - name: Install Electron
        run: npm ci --ignore-scripts && node node_modules/electron/install.js
      - name: Allow Electron's sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install xdotool
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq -y xdotool

      - name: Test
        env:
          WHYFORM_DESKTOP: required
        run: npm test
      - name: Test end to end in Electron
        env:
          WHYFORM_E2E: electron
        run: |
          if [ "$RUNNER_OS" = Linux ]; then
            xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' npm test -- browser
          else
            npm test -- browser
          fi
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}
          path: test-results

      - name: Build the installers
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
        run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: whyform-${{ matrix.os }}
          path: dist/whyform-*
          if-no-files-found: error
