package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"tttd/internal/transport/api"
	"tttd/protocol"
)

// validator checks JSON texts against one of some definitions, which have been made to refuse the fields that they do not list.
func validator(definitions map[string]any) func(name string, text []byte) error {
	document := string(protocol.Encode(definitions))
	document = strings.NewReplacer("#/components/schemas/", "#/properties/", "#/$defs/", "#/properties/",
		`"properties":`, `"additionalProperties":false,"properties":`).Replace(document)
	resolved := must(new(decode[jsonschema.Schema](answer{body: `{"additionalProperties":false,"properties":` + document + `}`})).Resolve(nil))
	return func(name string, text []byte) error {
		var value any
		if err := json.Unmarshal(text, &value); err != nil {
			return err
		}
		return resolved.Validate(map[string]any{name: value})
	}
}

// dig follows keys into a JSON value, and returns nil if one is missing.
func dig(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// It also has PostgreSQL run the SQL of every route.
func TestRealTrafficFitsTheServedOpenAPIDocument(t *testing.T) {
	everywhere(t, func(w world) {
		s := w.site
		document := decode[any](s.get("/api/v1/openapi.json"))
		fits := validator(dig(document, "components", "schemas").(map[string]any))
		routes, unseen := http.NewServeMux(), map[string]bool{}
		for _, route := range api.Routes() {
			routes.Handle(route.Pattern, http.NotFoundHandler())
			unseen[route.Pattern] = !strings.HasSuffix(route.Pattern, "/ws")
		}
		call := func(method, path, body string, token string) answer {
			s.Helper()
			got := s.request(method, path, body, "Authorization", "Bearer "+token)
			_, pattern := routes.Handler(httptest.NewRequest(method, path, nil))
			operation := dig(document, "paths", strings.Fields(pattern)[1], strings.ToLower(method))
			response := dig(operation, "responses", fmt.Sprint(got.status))
			switch {
			case got.status >= 500:
				response = dig(operation, "responses", "default")
			case got.status >= 400:
				response = dig(operation, "responses", "4XX")
			default:
				unseen[pattern] = false
			}
			mediaType, _, _ := strings.Cut(got.header.Get("Content-Type"), ";")
			if response == nil || got.body != "" && dig(response, "content", mediaType) == nil {
				s.Errorf("%s answered %d with %s, which is not documented", pattern, got.status, mediaType)
			}
			for text, schema := range map[string]any{
				got.body: dig(response, "content", mediaType, "schema"), body: dig(operation, "requestBody", "content", "application/json", "schema"),
			} {
				reference, isJSON := dig(schema, "$ref").(string)
				if text == "" || !isJSON {
					continue
				}
				if err := fits(strings.TrimPrefix(reference, "#/components/schemas/"), []byte(text)); err != nil {
					s.Errorf("%s: %v in %s", pattern, err, text)
				}
			}
			return got
		}
		asHost := func(method, path, body string) answer { return call(method, "/api/v1/"+path, body, hostToken) }

		code := decode[protocol.Invite](asHost("POST", "rooms", `{"listed":true,"rated":true,"clock":{"initial_ms":900000,"increment_ms":0}}`)).Room
		ana, bo := s.pair(code)
		s.play(ana, bo, 0, 3, 1, 4, 2)
		player, game := "players/"+ana.Welcome().Player, "games/"+ana.State().GameID
		s.eventually("it is rated", func() bool { return asHost("GET", player, "").status == 200 })

		cup := "tournaments/" + decode[protocol.TournamentInvite](asHost("POST", "tournaments", `{"name":"Cup","format":"swiss","options":{"variant":"vanishing"}}`)).Tournament
		var entrant string
		for range 3 {
			entrant = cup + "/players/" + decode[protocol.Identity](call("POST", "/api/v1/"+cup+"/players", `{"name":"Cy"}`, protocol.NewToken())).Player
		}
		asHost("POST", cup+"/start", "")
		asHost("POST", cup+"/bots", `{"level":"easy"}`)
		for _, path := range []string{
			"openapi.json", "schema.json", "rooms", "rooms/" + code, "rooms/" + code + "/games", "rooms/" + code + "/qr.png", "rooms/BBBBBB",
			"rooms/" + decode[protocol.Invite](asHost("POST", "rooms", `{"opponent":"local","moves":[4]}`)).Room + "/hint",
			game, game + "/positions", game + "/analysis", game + "/attempt?ply=0&cell=4", game + "/board.png", "qr.png", "lobby", cup, cup + "/qr.png", cup + "/standings.csv",
			cup + "/games.csv", cup + "/games.ndjson", "me", "leaderboard", "leaderboard?hours=12", "leaderboard.csv", player + "/games", "host",
		} {
			asHost("GET", path, "")
		}
		for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
			call("GET", path, "", hostToken)
		}
		for _, request := range [][3]string{
			{"POST", "match", `{}`}, {"DELETE", "match"}, {"POST", cup + "/pause"}, {"POST", cup + "/matches/2/settle", `{}`}, {"POST", cup + "/resume"},
			{"PATCH", entrant, `{"name":"Di"}`}, {"POST", entrant + "/transfer"}, {"DELETE", entrant},
			{"DELETE", strings.Replace(entrant, "/players/", "/barred/", 1)}, {"DELETE", cup},
			{"PATCH", "host", `{"chat":true,"wall":""}`}, {"PATCH", player, `{"name":"Eve"}`}, {"DELETE", "rooms/" + code},
		} {
			asHost(request[0], request[1], request[2])
		}
		arena := "tournaments/" + decode[protocol.TournamentInvite](asHost("POST", "tournaments", `{"format":"arena","teams":["Red","Blue"]}`)).Tournament
		entrant = arena + "/players/" + decode[protocol.Identity](call("POST", "/api/v1/"+arena+"/players", "", protocol.NewToken())).Player
		asHost("POST", entrant+"/rest", `{"resting":true}`)
		for _, request := range [][2]string{
			{entrant + "/team", `{"team":1}`}, {arena + "/start"}, {arena + "/extend", `{"by_ms":1000}`}, {arena + "/announce", `{"text":"Hello"}`}, {arena + "/finish"},
		} {
			asHost("POST", request[0], request[1])
		}
		played := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		played.begin()
		played.settleAll()
		asHost("POST", "tournaments/"+played.code+"/crowd", "")
		asHost("GET", "tournaments/"+played.code+"/play-off", "")
		asHost("POST", "tournaments/"+played.code+"/play-off", `{"bronze":true}`)
		asHost("GET", "tournaments", "")

		evening := "/api/v1/evenings/" + s.beginEvening(`{}`).code
		call("POST", "/api/v1/evenings", `{}`, hostToken)
		call("POST", evening+"/steps", `{"from":"gather","to":"over"}`, hostToken)
		call("GET", evening, "", "")
		one, other := s.person("Fay"), s.person("Gus")
		s.becomeRivals(one, other)
		rival := "me/rivals/" + idOf(other)
		for _, request := range [][3]string{
			{"POST", "rooms", `{"invite":"` + idOf(other) + `"}`}, {"GET", "me/rivals"}, {"GET", rival}, {"GET", rival + "/games"},
			{"GET", "me/calls"}, {"DELETE", rival + "/challenge"}, {"DELETE", rival}, {"GET", "me/rivals?hidden=true"}, {"POST", rival},
		} {
			call(request[0], "/api/v1/"+request[1], request[2], one.Token)
		}

		recovery := asHost("POST", "me/recovery", "").body
		for _, request := range [][3]string{
			{"PATCH", "me", `{"name":"Host"}`}, {"GET", "me/rooms"}, {"GET", "players"}, {"POST", "me/link"}, {"POST", "me/adopt", recovery},
			{"POST", "me/adopt", asHost("POST", player+"/link", "").body}, {"GET", "me/games"}, {"DELETE", "me/devices"},
			{"DELETE", "players/" + bo.Welcome().Player}, {"DELETE", "me"},
		} {
			asHost(request[0], request[1], request[2])
		}
		for pattern, missed := range unseen {
			if missed {
				s.Errorf("no successful answer of %s was checked", pattern)
			}
		}
	})
}

func TestRealFramesFitTheServedSchema(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		schema := decode[any](s.get("/api/v1/schema.json"))
		fits := validator(dig(schema, "$defs").(map[string]any))
		if fits("ServerFrame", []byte(`{"type":"state","room":"KX7QTM"}`)) == nil {
			s.Error("a state with no board fits the schema, want it refused")
		}

		kinds := map[string]bool{}
		check := func(data []byte) {
			s.ok(fits("ServerFrame", data))
			kinds[fmt.Sprintf("%T", must(protocol.DecodeFrame(data)))] = true
		}
		for _, script := range conversations() {
			converse(s, script, func(sent bool, data []byte) {
				if _, err := protocol.DecodeCommand(data); sent && err == nil {
					s.ok(fits("Command", data))
				} else if !sent {
					check(data)
				}
			})
		}
		e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo", "Cy")
		e.begin()
		for _, path := range []string{"/api/v1/lobby/ws", "/api/v1/wall/ws", e.path + "/ws"} {
			check(s.dialPath(path).read())
		}
		crowd := s.room(protocol.Options{Opponent: protocol.OpponentCrowd})
		voter := s.dialAndJoin(crowd, `,"as":"spectator"`)
		s.play(s.join(s.person("Ana"), crowd), nil, 4)
		check(protocol.Encode(voter.until("votes")))
		equal(s, len(kinds), 12)
	})
}
