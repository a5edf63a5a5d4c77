# Run on Linux on x86-64. That build has cgo, and so the sql step; the others are cross-compiled without.
version: 2
project_name: rowsmith
dist: .tools/release

before:
  hooks:
    - go run ./internal/packaging .tools/packaging

builds:
  - id: native
    main: ./cmd/rowsmith
    targets: [linux_amd64]
    env: [CGO_ENABLED=1]
    flags: &flags [-trimpath, -buildvcs=true] # Go takes the version from the tag
    ldflags: &ldflags [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - id: cross
    skip: '{{ isEnvSet "NATIVE_ONLY" }}'
    main: ./cmd/rowsmith
    targets: [linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    env: [CGO_ENABLED=0]
    flags: *flags
    ldflags: *ldflags
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "rowsmith_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - "*.md"
      - docs/*.{md,json,png}
      - examples/**/*
      - {src: .tools/packaging, dst: .}

nfpms:
  - formats: [deb]
    maintainer: The rowsmith maintainers
    license: Apache-2.0
    section: utils
    description: |-
      Runs row-by-row ETL scripts over files and databases
      It takes Spectrum's Groovy, Kettle's and Hop's JavaScript and pipelines,
      FOCUS, PhixScript and Java UDF jars, unchanged.
    ids: [native]
    dependencies: ["libc6 (>= 2.34)", "libstdc++6 (>= 12)", libgcc-s1]
    suggests: [default-jre-headless]
    contents:
      - {src: .tools/packaging/rowsmith.1.gz, dst: /usr/share/man/man1/rowsmith.1.gz}
      - {src: .tools/packaging/completions/rowsmith.bash, dst: /usr/share/bash-completion/completions/rowsmith}
      - {src: .tools/packaging/completions/_rowsmith, dst: /usr/share/zsh/vendor-completions/_rowsmith}
      - {src: .tools/packaging/completions/rowsmith.fish, dst: /usr/share/fish/vendor_completions.d/rowsmith.fish}
      - {src: .tools/packaging/THIRD-PARTY-LICENSES, dst: /usr/share/doc/rowsmith/THIRD-PARTY-LICENSES}
      - {src: LICENSE, dst: /usr/share/doc/rowsmith/copyright}
      - {src: "./*.md", dst: /usr/share/doc/rowsmith/}
      - {src: "docs/*.{md,json,png}", dst: /usr/share/doc/rowsmith/docs/}
      - {src: examples, dst: /usr/share/doc/rowsmith/examples, type: tree}

snapshot:
  version_template: "{{ incpatch .Version }}-dev.{{ .ShortCommit }}"

# CHANGELOG.md is written by hand.
changelog:
  disable: true
