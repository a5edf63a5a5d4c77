# What the designer's checks need: Chromium, Node and the packages of web/. check_web runs them.
apt_install chromium
if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor < 2019 ? 1 : 0)' 2>/dev/null; then
	conda_env node nodejs=22
	mkdir -p "$tools/node-bin"
	ln -sf ../node/bin/node ../node/bin/npm ../node/bin/npx "$tools/node-bin/"
	export PATH=$tools/node-bin:$PATH
fi
if ! cmp -s web/package-lock.json web/node_modules/.installed; then
	(cd web && npm ci --ignore-scripts --loglevel=error && cp package-lock.json node_modules/.installed)
fi

check_web() (
	CGO_ENABLED=1 go build -o "$tools/rowsmith" ./cmd/rowsmith
	cd web
	npm run --silent lint
	npm run --silent types
	npm run --silent test
	npm run --silent build -- --outDir "$tools/web-build" --logLevel warn
	if ! diff --recursive --brief "$tools/web-build" ../internal/designer/dist; then
		echo "internal/designer/dist is stale; run npm run build in web/" >&2
		exit 1
	fi
	ROWSMITH=$tools/rowsmith npm run --silent e2e
)
