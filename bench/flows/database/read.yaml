version: 1
params: {out: }
steps:
  - read: {database: "${env:BENCH_DATABASE}", table: rowsmith_bench}
  - groovy: {code: "data['FullName'] = data['FirstName'] + ' ' + data['LastName']"}
  - write: {path: "${out}"}
