package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"tttd/internal/bots/puzzle"
	"tttd/internal/testkit/harness"
	"tttd/internal/transport/api"
	"tttd/protocol"
)

// validator checks JSON texts against a named schema definition. The definitions are made to refuse
// any field that they do not list.
func validator(definitions map[string]any) func(name string, text []byte) error {
	document := string(protocol.Encode(definitions))
	document = strings.NewReplacer("#/components/schemas/", "#/properties/", "#/$defs/", "#/properties/",
		`"properties":`, `"additionalProperties":false,"properties":`).Replace(document)
	resolved := harness.Must(new(harness.Decode[jsonschema.Schema](harness.Response{Body: `{"additionalProperties":false,"properties":` + document + `}`})).Resolve(nil))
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
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		s := d.Server
		document := harness.Decode[any](s.Get("/api/v1/openapi.json"))
		fits := validator(dig(document, "components", "schemas").(map[string]any))
		routes, unseen := http.NewServeMux(), map[string]bool{}
		for _, route := range api.Routes() {
			routes.Handle(route.Pattern, http.NotFoundHandler())
			unseen[route.Pattern] = !strings.HasSuffix(route.Pattern, "/ws")
		}
		call := func(method, path, body string, token string) harness.Response {
			s.Helper()
			got := s.Request(method, path, body, "Authorization", "Bearer "+token)
			_, pattern := routes.Handler(httptest.NewRequest(method, path, nil))
			operation := dig(document, "paths", strings.Fields(pattern)[1], strings.ToLower(method))
			response := dig(operation, "responses", fmt.Sprint(got.Status))
			switch {
			case got.Status >= 500:
				response = dig(operation, "responses", "default")
			case got.Status >= 400:
				response = dig(operation, "responses", "4XX")
			default:
				unseen[pattern] = false
			}
			mediaType, _, _ := strings.Cut(got.Header.Get("Content-Type"), ";")
			if response == nil || got.Body != "" && dig(response, "content", mediaType) == nil {
				s.Errorf("%s answered %d with %s, which is not documented", pattern, got.Status, mediaType)
			}
			for text, schema := range map[string]any{
				got.Body: dig(response, "content", mediaType, "schema"), body: dig(operation, "requestBody", "content", "application/json", "schema"),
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
		asHost := func(method, path, body string) harness.Response {
			return call(method, "/api/v1/"+path, body, harness.HostToken)
		}

		code := harness.Decode[protocol.Invite](asHost("POST", "rooms", `{"listed":true,"rated":true,"clock":{"initial_ms":900000,"increment_ms":0}}`)).Room
		ana, bo := s.JoinPair(code)
		s.Play(ana, bo, 0, 3, 1, 4, 2)
		player, game := "players/"+ana.Welcome().Player, "games/"+ana.State().GameID
		s.Eventually("it is rated", func() bool { return asHost("GET", player, "").Status == 200 })

		cup := "tournaments/" + harness.Decode[protocol.TournamentInvite](asHost("POST", "tournaments", `{"name":"Cup","format":"swiss","options":{"variant":"vanishing"}}`)).Tournament
		var entrant string
		for range 3 {
			entrant = cup + "/players/" + harness.Decode[protocol.Identity](call("POST", "/api/v1/"+cup+"/players", `{"name":"Cy"}`, protocol.NewToken())).Player
		}
		asHost("POST", cup+"/start", "")
		asHost("POST", cup+"/bots", `{"level":"easy"}`)
		for _, path := range []string{
			"openapi.json", "schema.json", "rooms", "rooms/" + code, "rooms/" + code + "/games", "rooms/" + code + "/qr.png", "rooms/BBBBBB",
			"rooms/" + harness.Decode[protocol.Invite](asHost("POST", "rooms", `{"opponent":"local","moves":[4]}`)).Room + "/hint",
			game, game + "/positions", game + "/analysis", game + "/attempt?ply=0&cell=4", game + "/board.png", "qr.png", "lobby", cup, cup + "/qr.png", cup + "/standings.csv",
			cup + "/games.csv", cup + "/games.ndjson", "me", "leaderboard", "leaderboard?hours=12", "leaderboard.csv", player + "/games", "host",
		} {
			asHost("GET", path, "")
		}
		for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
			call("GET", path, "", harness.HostToken)
		}
		for _, request := range [][3]string{
			{"POST", "match", `{}`}, {"DELETE", "match"}, {"POST", cup + "/pause"}, {"POST", cup + "/matches/2/settle", `{}`}, {"POST", cup + "/resume"},
			{"PATCH", entrant, `{"name":"Di"}`}, {"POST", entrant + "/transfer"}, {"DELETE", entrant},
			{"DELETE", strings.Replace(entrant, "/players/", "/barred/", 1)}, {"DELETE", cup},
			{"PATCH", "host", `{"chat":true,"wall":""}`}, {"PATCH", player, `{"name":"Eve"}`}, {"DELETE", "rooms/" + code},
		} {
			asHost(request[0], request[1], request[2])
		}
		arena := "tournaments/" + harness.Decode[protocol.TournamentInvite](asHost("POST", "tournaments", `{"format":"arena","teams":["Red","Blue"]}`)).Tournament
		entrant = arena + "/players/" + harness.Decode[protocol.Identity](call("POST", "/api/v1/"+arena+"/players", "", protocol.NewToken())).Player
		asHost("POST", entrant+"/rest", `{"resting":true}`)
		for _, request := range [][2]string{
			{entrant + "/team", `{"team":1}`}, {arena + "/start"}, {arena + "/extend", `{"by_ms":1000}`}, {arena + "/announce", `{"text":"Hello"}`}, {arena + "/finish"},
		} {
			asHost("POST", request[0], request[1])
		}
		played := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		played.Begin()
		played.SettleAll()
		asHost("POST", "tournaments/"+played.Code+"/crowd", "")
		asHost("GET", "tournaments/"+played.Code+"/play-off", "")
		asHost("POST", "tournaments/"+played.Code+"/play-off", `{"bronze":true}`)
		asHost("GET", "tournaments", "")

		evening := "/api/v1/evenings/" + beginEvening(s, `{}`).Code
		call("POST", "/api/v1/evenings", `{}`, harness.HostToken)
		call("POST", evening+"/steps", `{"from":"gather","to":"over"}`, harness.HostToken)
		call("GET", evening, "", "")
		call("PATCH", evening, `{"off_season":true}`, harness.HostToken)
		beginEvening(s, `{"variants":["classic","misere"]}`, "Hal", "Ida").settleEvening()
		asHost("GET", "puzzles/daily?date=2027-01-02", "")
		asHost("POST", "puzzles/2027-01-02/attempts", fmt.Sprintf(`{"moves":[%d]}`, harness.Must(harness.Must(puzzle.On("2027-01-02")).Hint(nil))))
		asHost("GET", "season", "")
		asHost("GET", "season.csv", "")
		asHost("POST", "season", `{"name":"Spring"}`)
		one, other := s.NewClient("Fay"), s.NewClient("Gus")
		becomeRivals(s, one, other)
		rival := "me/rivals/" + harness.PlayerID(other)
		for _, request := range [][3]string{
			{"POST", "rooms", `{"invite":"` + harness.PlayerID(other) + `"}`}, {"GET", "me/rivals"}, {"GET", rival}, {"GET", rival + "/games"},
			{"GET", "me/calls"}, {"DELETE", rival + "/challenge"}, {"DELETE", rival}, {"GET", "me/rivals?hidden=true"}, {"POST", rival},
		} {
			call(request[0], "/api/v1/"+request[1], request[2], one.Token)
		}

		recovery := asHost("POST", "me/recovery", "").Body
		for _, request := range [][3]string{
			{"PATCH", "me", `{"name":"Host"}`}, {"GET", "me/rooms"}, {"GET", "players"}, {"POST", "me/link"}, {"POST", "me/adopt", recovery},
			{"POST", "me/adopt", asHost("POST", player+"/link", "").Body}, {"GET", "me/games"}, {"DELETE", "me/devices"},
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
	harness.OnFakeTime(t, func(s harness.Server) {
		schema := harness.Decode[any](s.Get("/api/v1/schema.json"))
		fits := validator(dig(schema, "$defs").(map[string]any))
		if fits("ServerFrame", []byte(`{"type":"state","room":"KX7QTM"}`)) == nil {
			s.Error("a state with no board fits the schema, want it refused")
		}

		kinds := map[string]bool{}
		check := func(data []byte) {
			s.OK(fits("ServerFrame", data))
			kinds[fmt.Sprintf("%T", harness.Must(protocol.DecodeFrame(data)))] = true
		}
		for _, script := range conversations() {
			converse(s, script, func(sent bool, data []byte) {
				if _, err := protocol.DecodeCommand(data); sent && err == nil {
					s.OK(fits("Command", data))
				} else if !sent {
					check(data)
				}
			})
		}
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo", "Cy")
		tour.Begin()
		for _, path := range []string{"/api/v1/lobby/ws", "/api/v1/wall/ws", tour.Path + "/ws"} {
			check(s.Dial(path).Read())
		}
		crowd := s.CreateRoom(protocol.Options{Opponent: protocol.OpponentCrowd})
		voter := s.DialAndJoin(crowd, `,"as":"spectator"`)
		s.Play(s.Join(s.NewClient("Ana"), crowd), nil, 4)
		check(protocol.Encode(voter.Until("votes")))
		harness.Equal(s, len(kinds), 12)
	})
}
