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
          allow: [tttd/engine, tttd/protocol, tttd/internal/bots/search]
          deny:
            - { pkg: tttd/, desc: "room stands on engine, protocol and search only" }
        client:
          files: ["**/client/*.go", "!$test"]
          list-mode: lax
          allow: [tttd/engine, tttd/protocol]
          deny:
            - { pkg: tttd/, desc: "client stands on engine and protocol only" }
        inwards:
          files: ["**/internal/**", "!**/internal/app/*.go", "!$test"]
          deny:
            - { pkg: tttd/internal/app, desc: "only cmd/tttd starts an app" }
            - { pkg: tttd/internal/transport/api, desc: "only internal/app wires up the server" }
        websocket:
          files: ["$all", "!**/internal/transport/socket/*.go", "!**/client/*.go", "!**/internal/bots/load/*.go", "!$test"]
          deny:
            - { pkg: github.com/coder/websocket, desc: "only the server, the client and the load generator know the websocket library" }
  exclusions:
    presets: [std-error-handling]
    rules:
      # A test's next assertion fails if a step of its set-up did.
      - { path: _test\.go|internal/testkit/roomtest, linters: [errcheck, unparam] }
      # Its helpers' names say what they do.
      - { path: internal/testkit/roomtest, linters: [revive], text: should have comment }
