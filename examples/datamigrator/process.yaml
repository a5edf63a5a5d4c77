version: 1
params: {database: "sqlite:hr.db"}
tasks:
  - flow: sample.yaml
  - {flow: dataflow.yaml, after: sample}
  - {flow: review.yaml, after: dataflow}
  - {name: alert, log: EMPDATES was left as it was, on_failure: [sample, dataflow]}
