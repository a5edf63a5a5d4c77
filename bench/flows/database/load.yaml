version: 1
params: {in: , mode: append}
steps:
  - read: {path: "${in}"}
  - groovy: {file: ../../../examples/spectrum/address.groovy}
  - write: {database: "${env:BENCH_DATABASE}", table: rowsmith_bench, mode: "${mode}"}
