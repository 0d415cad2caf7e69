version: "2"

run:
  build-tags: [system]

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, nolintlint, revive, rowserrcheck, unconvert, unparam]
  settings:
    depguard:
      rules:
        leaves:
          files: ["**/engine/*.go", "**/web/*.go", "!$test"]
          deny:
            - { pkg: tttd/, desc: "engine and web import nothing of ours" }
        protocol:
          files: ["**/protocol/*.go", "!$test"]
          list-mode: lax
          allow: [tttd/engine, tttd/protocol/typing]
          deny:
            - { pkg: tttd/, desc: "protocol stands on engine and typing only" }
        room:
          files: ["**/room/*.go", "!$test"]
          list-mode: lax
          allow: [tttd/engine, tttd/protocol]
          deny:
            - { pkg: tttd/, desc: "room stands on engine and protocol only" }
        client:
          files: ["**/client/*.go", "!$test"]
          list-mode: lax
          allow: [tttd/engine, tttd/protocol]
          deny:
            - { pkg: tttd/, desc: "client stands on engine and protocol only" }
        # Each group of internal imports only the groups that come after it here.
        internal:
          files: ["**/internal/**", "!**/internal/app/*.go", "!**/internal/testkit/harness/*.go", "!$test"]
          deny:
            - { pkg: tttd/internal/app, desc: &upwards "a group imports only the groups below it; see docs/architecture.md" }
            - { pkg: tttd/server, desc: *upwards }
        library:
          files: ["**/server/*.go", "**/internal/**", "!**/internal/app/*.go", "!**/internal/testkit/**", "!$test"]
          deny:
            - { pkg: tttd/internal/app, desc: *upwards }
            - { pkg: net/http/pprof, desc: "it adds routes to the process's default mux" }
            - { pkg: os/signal, desc: "a library leaves the process's signals alone" }
        views:
          files: ["**/internal/views/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
        party:
          files: ["**/internal/party/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
        people:
          files: ["**/internal/people/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
            - { pkg: tttd/internal/party, desc: *upwards }
        bots:
          files: ["**/internal/bots/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
            - { pkg: tttd/internal/party, desc: *upwards }
            - { pkg: tttd/internal/people, desc: *upwards }
        storage:
          files: ["**/internal/storage/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
            - { pkg: tttd/internal/party, desc: *upwards }
            - { pkg: tttd/internal/people, desc: *upwards }
            - { pkg: tttd/internal/bots, desc: *upwards }
        mode:
          files: ["**/internal/mode/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
            - { pkg: tttd/internal/party, desc: *upwards }
            - { pkg: tttd/internal/people, desc: *upwards }
            - { pkg: tttd/internal/bots, desc: *upwards }
            - { pkg: tttd/internal/storage, desc: *upwards }
        process:
          files: ["**/internal/process/**", "!$test"]
          deny:
            - { pkg: tttd/internal/transport, desc: *upwards }
            - { pkg: tttd/internal/views, desc: *upwards }
            - { pkg: tttd/internal/party, desc: *upwards }
            - { pkg: tttd/internal/people, desc: *upwards }
            - { pkg: tttd/internal/bots, desc: *upwards }
            - { pkg: tttd/internal/storage, desc: *upwards }
            - { pkg: tttd/internal/mode, desc: *upwards }
        websocket:
          files: ["$all", "!**/internal/transport/socket/*.go", "!**/client/*.go", "!**/internal/bots/load/*.go", "!**/examples/minimal/*.go", "!**/internal/testkit/harness/*.go", "!$test"]
          deny:
            - { pkg: github.com/coder/websocket, desc: "only the server, the client and the load generator know the websocket library" }
  exclusions:
    presets: [std-error-handling]
    rules:
      # A test's next assertion fails if a step of its set-up did.
      - { path: _test\.go|internal/testkit/(harness|roomtest), linters: [errcheck, unparam] }
      # Its helpers' names say what they do.
      - { path: internal/testkit/roomtest, linters: [revive], text: should have comment }
