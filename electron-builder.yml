appId: app.whyform.workbench
productName: Whyform
copyright: Copyright (c) 2026 The Whyform contributors
artifactName: whyform-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
publish: null

directories:
  buildResources: resources
  output: dist

files:
  - out/{main,preload,renderer}/**
  # Everything else is bundled, and the app is its own Electron.
  - '!node_modules/!(better-sqlite3){,/**}'
  - '!node_modules/better-sqlite3/{build,deps,src}{,/**}'

# better-sqlite3 ships Node-API binaries, which Electron loads as they are.
npmRebuild: false
asarUnpack:
  - '**/*.node'

extraResources:
  - LICENSE
  # Opening an example copies its folder, which cannot be done from inside the archive.
  - from: resources/examples
    to: examples
  - from: out/THIRD-PARTY-NOTICES.md
    to: THIRD-PARTY-NOTICES.md

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  # Changing a fuse breaks the signature that Apple silicon insists on.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]
  extendInfo:
    # Lets a folder be dropped on the dock icon.
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]

win:
  target:
    - target: nsis
      arch: [x64, arm64]

linux:
  category: Development
  # The command line keeps the plain name.
  executableName: whyform-desktop
  # No AppImage: whatever its arguments, its start script turns the sandbox off wherever user namespaces are restricted.
  target: [tar.gz]
