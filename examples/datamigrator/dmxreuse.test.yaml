# yaml-language-server: $schema=../../docs/test.schema.json
flow: dmxreuse.yaml
step: empdates
ignore: [LNAME, FNAME, START_DATE, END_DATE]
cases:
  - name: leaves a missing end date missing
    input: [{LNAME: QUILLMOSS, FNAME: ALDER, START_DATE: 2009-07-04, END_DATE: null}]
    want: [{PROPERNAME: "Quillmoss, Alder", START: 2009-JUL-04, ENDDATE: null}]
