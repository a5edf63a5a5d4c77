version: 1
tasks:
  - flow: flow.yaml
