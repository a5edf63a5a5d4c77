# Python, with the libraries that must read the files we write and write files that we read, and the checkers of
# the tests' own Python.
python_packages="pyarrow==27.0.0 openpyxl==3.1.5 xlsxwriter==3.3.8 ruff==0.17.8 mypy==2.5.0"
conda_env python python=3.12 pip
export ROWSMITH_TEST_PYTHON=$tools/python/bin/python
if [[ $(cat "$tools/python/packages" 2>/dev/null) != "$python_packages" ]]; then
	# shellcheck disable=SC2086 # a word for each package
	"$ROWSMITH_TEST_PYTHON" -m pip install --quiet --root-user-action ignore --only-binary :all: $python_packages
	echo "$python_packages" >"$tools/python/packages"
fi
