version: 1
params: {in: , out: , WEIGHT1: 0.35, WEIGHT2: 0.35, WEIGHT3: 0.1, WEIGHT4: 0.1, WEIGHT5: 0.1}
steps:
  - read: {path: "${in}"}
  - javascript:
      file: ../../workloads/weighted-score/script.js
      start: {file: ../../workloads/weighted-score/start.js}
      fields: [{name: Skill, replace: true}, {name: wAverage, type: number}]
  - write: {path: "${out}"}
