version: 1
params:
  in:
  out:
steps:
  - name: states
    rows:
      fields: [State, Region, Tax]
      values: [[TX, South, 6.25], [MA, East, 6.25], [CO, West, 2.90], [OR, West, 0.00], [CA, West, 7.25],
               [IL, Middle, 6.25], [UT, West, 4.85], [NY, East, 4.00], [FL, South, 6.00]]
  - read: {path: "${in}"}
  - lookup: {from: states, key: State, missing: keep}
  - write: {path: "${out}"}
