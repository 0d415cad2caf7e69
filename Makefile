GOLANGCI := .tools/golangci-lint-v2.15.0
ACTIONLINT := .tools/actionlint-v1.7.12
# The commit that make bench-page measures beside this one: by default the last release.
BESIDE := 60f1b3f
CHROME_ON_MAC := /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
WITH_CHROMIUM = CHROMIUM="$${CHROMIUM:-$$(scripts/need "chromium chromium-headless-shell fonts-noto-cjk fonts-noto-color-emoji" \
	chromium chromium-browser google-chrome google-chrome-stable "$(CHROME_ON_MAC)")}" && \
	export CHROMIUM CHROMIUM_SHELL="$$(command -v chromium-headless-shell)" &&
# SQLite is C that was turned into Go. It has its own locks, and watching it for races only slows the tests.
# Its driver is not spared: the linker would take sync.Map's code from there, and the detector would report races that are none.
SPARE_SQLITE := $(foreach package,sqlite/lib libc memory,-gcflags='modernc.org/$(package)=-race=false -d=checkptr=0')
# The packages that are left out only compute, and the race detector sees them where rooms and bots call them.
CONCURRENT_PACKAGES = $$(go list ./... | grep -v -e /engine -e /picture -e /search)

# Go tests skip what needs a missing program. Here the programs are installed, and a skip is a failure.
GO_TEST = REQUIRE_PROGRAMS=1 GORACE=atexit_sleep_ms=0 go run ./scripts/with-postgres go test -vet=off
# A page lives for a moment, so optimising its code costs more than it saves.
NODE_TEST = node --no-opt --max-semi-space-size=64 --experimental-vm-modules --no-warnings --test --test-reporter=spec

.PHONY: test test-go test-web test-sweeps test-system postgres lint generate dist try-image crash simulate simulate-pages fuzz ladder contact-sheet pictures \
	bench bench-greedy bench-history bench-page bench-party soak .tools/bench .tools/tttd

test: test-go test-web

# Many tests wait for PostgreSQL, so more of them run at once than there are cores.
test-go: postgres
	$(GO_TEST) -parallel 4 ./...

test-web: node_modules .tools/tttd
	$(WITH_CHROMIUM) $(NODE_TEST) --test-concurrency=3 $(or $(ONLY),e2e/browser/*.test.js e2e/pages/*.test.js web/test/*.test.js)

# Every page at every size, every way back, and more simulated evenings: too slow for each step.
test-sweeps: node_modules .tools/tttd
	$(WITH_CHROMIUM) SEEDS="3 4" $(NODE_TEST) --test-concurrency=3 e2e/pages/evening.test.js e2e/browser/sweeps/*.test.js

# Each line waits for the one before, so that tests in real time never share the cores with a browser or the race detector.
# The race detector gets one thread for each package: it crashes when two threads fire timers of one synctest bubble at once
# (golang/go#78156). It judges by what happens before what, so it needs no second thread to find a race.
test-system: postgres node_modules examples/jsbot/node_modules .tools/tttd
	scripts/need "gcc libc6-dev" cc
	scripts/need nginx-light nginx /usr/sbin/nginx
	scripts/need pebble pebble
	scripts/need openssl openssl
	scripts/need zbar-tools zbarimg
	scripts/need iproute2 ip /usr/sbin/ip
	scripts/need curl curl
	scripts/need socat socat
	scripts/need strace strace
	scripts/need systemd systemd-analyze
	scripts/need haproxy haproxy /usr/sbin/haproxy
	scripts/need pgbouncer pgbouncer /usr/sbin/pgbouncer
	scripts/need python3 python3
	scripts/need webkit2gtk-driver WebKitWebDriver
	scripts/need xvfb Xvfb
	scripts/need bubblewrap bwrap
	$(GO_TEST) -tags system -parallel 8 -run '^TestSystem' ./e2e ./e2e/smoke
	$(WITH_CHROMIUM) $(NODE_TEST) --test-concurrency=2 e2e/browser/system/*.test.js
	$(GO_TEST) -race -cpu 1 $(SPARE_SQLITE) $(CONCURRENT_PACKAGES)

postgres:
	scripts/need postgresql "/usr/lib/postgresql/*/bin/initdb" initdb

lint: node_modules bench/peers/node_modules examples/jsbot/node_modules $(GOLANGCI) $(ACTIONLINT)
	! gofmt -l $$(go list -f '{{.Dir}}' ./...) | grep .
	scripts/long-comments
	$(GOLANGCI) run
	go run ./scripts/openapi > .tools/openapi.json
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true npx redocly lint --extends recommended --format summary .tools/openapi.json
	GOOS=windows go vet -tags system ./cmd/tttd ./internal/bots/runner ./e2e/smoke
	$(ACTIONLINT) .github/workflows/*.yml
	npx biome ci --error-on-warnings
	cd web && npx eslint assets && npx stylelint "assets/**/*.css"
	npx tsc
	npx tsc -p tsconfig.node.json
	$$(scripts/need flake8 /usr/bin/flake8 flake8) --max-line-length 120 examples/starters
	$$(scripts/need mypy /usr/bin/mypy mypy) --strict --cache-dir .tools/mypy examples/starters

generate:
	go test ./internal/transport/contract -update
	go test ./internal/storage/store -run Schema -update

contact-sheet: node_modules .tools/tttd
	$(WITH_CHROMIUM) node e2e/browser/contact_sheet/main.js $(ONLY)

pictures: node_modules .tools/tttd
	scripts/need fonts-roboto-unhinted "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"
	$(WITH_CHROMIUM) node e2e/browser/contact_sheet/manual_pictures.js

dist:
	scripts/need zip zip
	scripts/dist

try-image:
	scripts/try-image

crash:
	go test -tags system ./e2e -run TestSystemKill -v -timeout 1h -kills 200

simulate:
	scripts/plant-faults
	go test ./e2e -run Simulated -timeout 2h -seeds 2000

# A page's scripts are never freed, so each process plays only a few evenings.
simulate-pages: node_modules .tools/tttd
	scripts/plant-page-faults
	seq $(or $(SEEDS),200) | xargs -n 4 -P 3 sh -c 'SEEDS="$$*" $(NODE_TEST) e2e/pages/evening.test.js' seeds

fuzz:
	for target in $$(go test ./protocol -list '^Fuzz' | grep ^Fuzz); do \
		go test ./protocol -run '^$$' -fuzz "^$$target$$" -fuzztime 5m -fuzzminimizetime 100x || exit; \
	done

ladder: .tools/tttd
	scripts/ladder .tools/tttd

# It measures a build like those of make dist.
bench: .tools/bench bench/peers/node_modules/better-sqlite3/build
	scripts/profile .tools/moves.pgo
	go build -pgo=.tools/moves.pgo -o .tools/tttd ./cmd/tttd
	taskset -c 1 .tools/bench -chart docs/images/performance.svg

bench-greedy: .tools/bench .tools/tttd
	.tools/bench -greedy

bench-history: postgres .tools/bench .tools/tttd
	taskset -c 1 .tools/bench -history

bench-page: node_modules .tools/tttd .tools/tttd-$(BESIDE)
	$(WITH_CHROMIUM) node bench/page.js .tools/tttd-$(BESIDE) .tools/tttd

bench-party: node_modules .tools/tttd
	$(WITH_CHROMIUM) node --experimental-websocket bench/party.js $(ARGS)

soak: .tools/tttd .tools/bench
	.tools/bench -soak 15m

.tools/tttd:
	go build -o $@ ./cmd/tttd

# The program as it was at a commit.
.tools/tttd-%:
	mkdir -p $@.src && git archive $* | tar -x -C $@.src
	go -C $@.src build -buildvcs=false -o ../$(@F) ./cmd/tttd
	rm -r $@.src

.tools/bench:
	go build -o $@ ./bench

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(lastword $(subst -, ,$@))
	mv .tools/golangci-lint $@

$(ACTIONLINT):
	GOBIN="$(CURDIR)/.tools" go install github.com/rhysd/actionlint/cmd/actionlint@$(lastword $(subst -, ,$@))
	mv .tools/actionlint $@

node_modules: package-lock.json
bench/peers/node_modules: bench/peers/package-lock.json
examples/jsbot/node_modules: examples/jsbot/package-lock.json
node_modules bench/peers/node_modules examples/jsbot/node_modules:
	scripts/need "nodejs npm" npm
	@node -e 'process.exit(Number(parseInt(process.versions.node) < 20))' || { echo "The tests need Node 20 or later." >&2; exit 1; }
	cd $(@D) && npm ci --ignore-scripts
	touch $@

# This may compile SQLite, which takes minutes, so only the benchmark asks for it.
bench/peers/node_modules/better-sqlite3/build: bench/peers/node_modules
	scripts/need "g++ make python3" g++
	cd bench/peers && npm rebuild better-sqlite3
	touch $@
