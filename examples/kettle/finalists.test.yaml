# yaml-language-server: $schema=../../docs/test.schema.json
flow: finalists.yaml
ignore: [Judge1, Judge2, Judge3, Judge4, Judge5]
cases:
  - name: keeps those whose weighted average is 7 or more
    params: {WEIGHT1: 0.5, WEIGHT4: 0, WEIGHT5: 0}
    key: Contestant
    want:
      - {Contestant: Corin Oxbarrow, Skill: DANCING, wAverage: 7.5}
      - {Contestant: Alder Quillmoss, Skill: SINGING, wAverage: 8}
