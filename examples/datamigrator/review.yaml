version: 1
params: {database: "sqlite:hr.db"}
steps:
  - read: {database: "${database}", query: SELECT * FROM EMPDATES ORDER BY 1}
  - write: {path: "-"}
