version: 1
params: {database: "sqlite:hr.db"}
functions: [dmfns.fex]
steps:
  - name: DMHR
    read: {database: "${database}", table: DMHR}
  - focus: {file: empdates.fex}
  - sql: {query: 'SELECT PROPERNAME, "START", ENDDATE FROM input'}
  - name: EMPDATES
    write: {database: "${database}", table: EMPDATES, mode: replace}
