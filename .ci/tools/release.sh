# shellcheck shell=bash disable=SC2154
# GoReleaser. check_release installs the last commit in each way that the README names, and runs the main job with it.
conda_env release goreleaser=2.11
ln -sf ../release/bin/goreleaser "$tools/bin/"
apt_install man-db

# try_installed PROGRAM EXAMPLES runs the README's first command, and a flow with a sql step, outside the checkout.
try_installed() {
	"$1" --version
	"$1" apply "$2/spectrum/address.groovy" "$2/spectrum/customers.csv" -o out.csv
	grep -q ',Alder Quillmoss,78701,2210,' out.csv
	echo "{version: 1, steps: [{read: {path: out.csv}}, {sql: {query: 'SELECT count(*) AS n FROM input'}}, {write: {path: '-'}}]}" >count.yaml
	[[ $("$1" run -q count.yaml) == $'n\n4' ]]
	rm out.csv
}

check_release() (
	checkout=$PWD
	NATIVE_ONLY=1 goreleaser release --snapshot --clean
	elsewhere=$(mktemp -d)
	trap 'rm -rf "$elsewhere"' EXIT
	cd "$elsewhere"

	mkdir archive
	tar -xzf "$checkout"/.tools/release/rowsmith_*_linux_amd64.tar.gz --strip-components 1 -C archive
	try_installed archive/rowsmith archive/examples

	dpkg-deb --extract "$checkout"/.tools/release/rowsmith_*_amd64.deb deb
	try_installed deb/usr/bin/rowsmith deb/usr/share/doc/rowsmith/examples
	bash -n deb/usr/share/bash-completion/completions/rowsmith
	man --warnings -M deb/usr/share/man rowsmith 2>warnings | grep 'rowsmith apply SCRIPT' >/dev/null
	diff /dev/null warnings

	# The checkout may be shallow or on no branch, so Go gets a repository of its own.
	git init --quiet --initial-branch main source
	git -C "$checkout" archive HEAD | tar -x -C source
	git -C source add --all --force
	git -C source -c user.name=CI -c user.email=ci@example.com commit --quiet --message Source
	module=$(go list -C source -m)
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$PWD/source.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
		GOPRIVATE=$module GOBIN=$PWD/bin go install "$module/cmd/rowsmith@main"
	try_installed bin/rowsmith archive/examples
)
