version: 1
params: {database: "sqlite:hr.db"}
steps:
  - read: {path: dmhr.csv, master: dmhr.mas}
  - write: {database: "${database}", table: DMHR, mode: replace}
