# A DuckDB that reads and writes workbooks. The extension must be of its very version, and it checks its signature.
excel_version=1.5.1
conda_env excel duckdb-cli=$excel_version
export ROWSMITH_TEST_DUCKDB_EXCEL=$tools/excel/bin
if [[ ! -f $ROWSMITH_TEST_DUCKDB_EXCEL/excel.duckdb_extension ]]; then
	"$ROWSMITH_TEST_PYTHON" -m pip install --quiet --root-user-action ignore --only-binary :all: --no-deps --upgrade \
		--target "$tools/excel/wheel" "duckdb-extension-excel==$excel_version"
	mv "$tools/excel/wheel/duckdb_extension_excel/extensions/v$excel_version/excel.duckdb_extension" "$ROWSMITH_TEST_DUCKDB_EXCEL"
fi
