version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, misspell, unconvert]
  settings:
    misspell:
      ignore-rules: [extention] # as Kettle's XML spells it
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
