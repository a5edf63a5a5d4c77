version: 1
params: {in: , out: }
steps:
  - read: {path: "${in}"}
  - groovy: {file: ../../../examples/spectrum/address.groovy}
  - write: {database: "${env:BENCH_DATABASE}", table: rowsmith_bench, mode: append}
    errors: {path: "${out}"}
