# yaml-language-server: $schema=../../docs/test.schema.json
script: address.groovy
ignore: [FirstName, LastName, AddressLine1, City, PostalCode]
cases:
  - name: splits a ZIP+4 code, and labels an address in Austin
    input: [{FirstName: Alder, LastName: Quillmoss, FirmName: Tinplate Kites, AddressLine1: 14 Heron Way, City: Austin, PostalCode: 78701-0210}]
    want:
      - FirmName: Tinplate Kites Incorporated
        FullName: Alder Quillmoss
        Zip: 78701
        PlusFour: 0210
        AddressCity: 14 Heron Way,Austin
  - name: fails on a long code that has no dash
    input: [{FirstName: Alder, LastName: Quillmoss, FirmName: "", AddressLine1: 14 Heron Way, City: Austin, PostalCode: 787010210}]
    error: substring(0, -1)
