package e2e

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"tttd/protocol"
)

// A rawSocket sends and reads frames as they are, with no client in between.
type rawSocket struct {
	site
	ws  *websocket.Conn
	tcp net.Conn
}

type frame map[string]any

func (s site) dial(code string) *rawSocket { return s.dialPath("/api/v1/rooms/" + code + "/ws") }

func (s site) dialPath(path string) *rawSocket {
	s.Helper()
	r := &rawSocket{site: s}
	transport := &http.Transport{DialContext: func(ctx context.Context, network, addr string) (_ net.Conn, err error) {
		r.tcp, err = s.connect(ctx, network, addr)
		return r.tcp, err
	}}
	var err error
	r.ws, _, err = websocket.Dial(patient(s.TB), s.url+path, &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
	s.ok(err)
	r.ws.SetReadLimit(-1)
	s.Cleanup(func() { r.ws.CloseNow() })
	return r
}

func (s site) dialAndJoin(code, fields string) *rawSocket {
	s.Helper()
	r := s.dial(code)
	r.send(`{"type":"join","id":"join"` + fields + `}`)
	r.until("ack")
	return r
}

func (r *rawSocket) send(text string) {
	r.Helper()
	r.ok(r.ws.Write(patient(r.TB), websocket.MessageText, []byte(text)))
}

// read gives up before the server's slow sweep, which would hide a missing hint.
func (r *rawSocket) read() []byte {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), 45*time.Second)
	defer cancel()
	_, data, err := r.ws.Read(ctx)
	r.ok(err)
	return data
}

func (r *rawSocket) next() (f frame) {
	r.Helper()
	r.ok(json.Unmarshal(r.read(), &f))
	return f
}

func (r *rawSocket) until(kind string) frame {
	r.Helper()
	for {
		if f := r.next(); f["type"] == kind {
			return f
		}
	}
}

// closedWith reads to the end, and returns the close code, or -1 if there was none.
func (r *rawSocket) closedWith() protocol.CloseCode {
	r.Helper()
	ctx := patient(r.TB)
	for {
		if _, _, err := r.ws.Read(ctx); err != nil {
			r.ok(ctx.Err())
			return protocol.CloseCode(websocket.CloseStatus(err))
		}
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// outcome is the status, and the code of a refusal.
func (a answer) outcome() string {
	var refusal protocol.Error
	json.Unmarshal([]byte(a.body), &refusal)
	return strings.TrimSpace(strconv.Itoa(a.status) + " " + string(refusal.Code))
}

// request takes headers as names and values in turn.
func (s site) request(method, path, body string, headers ...string) answer {
	s.Helper()
	req := must(http.NewRequestWithContext(patient(s.TB), method, s.url+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		if req.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			req.Host = headers[i+1]
		}
	}
	response, err := s.httpClient().Transport.RoundTrip(req)
	s.ok(err)
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func (s site) get(path string, headers ...string) answer {
	s.Helper()
	return s.request(http.MethodGet, path, "", headers...)
}

func decode[T any](a answer) (value T) {
	if err := json.Unmarshal([]byte(a.body), &value); err != nil || a.status >= 300 {
		panic(a.outcome() + " " + a.body)
	}
	return value
}

// metric returns a series' value, or zero if there is none.
func (s site) metric(series string) float64 {
	for line := range strings.Lines(s.get("/metrics", "Authorization", "Bearer "+hostToken).body) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return 0
}

func (s site) untilConnections(n float64) {
	s.Helper()
	s.eventually("the connections settle", func() bool { return s.metric("tttd_connections") == n })
}
