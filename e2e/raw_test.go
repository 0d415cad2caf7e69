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
type Socket struct {
	Server
	WS  *websocket.Conn
	TCP net.Conn
}

type Frame map[string]any

func (s Server) DialRoom(code string) *Socket { return s.Dial("/api/v1/rooms/" + code + "/ws") }

func (s Server) Dial(path string) *Socket {
	s.Helper()
	r := &Socket{Server: s}
	transport := &http.Transport{DialContext: func(ctx context.Context, network, addr string) (_ net.Conn, err error) {
		r.TCP, err = s.DialTCP(ctx, network, addr)
		return r.TCP, err
	}}
	var err error
	r.WS, _, err = websocket.Dial(Context(s.TB), s.URL+path, &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
	s.OK(err)
	r.WS.SetReadLimit(-1)
	s.Cleanup(func() { r.WS.CloseNow() })
	return r
}

func (s Server) DialAndJoin(code, fields string) *Socket {
	s.Helper()
	r := s.DialRoom(code)
	r.Send(`{"type":"join","id":"join"` + fields + `}`)
	r.Until("ack")
	return r
}

func (r *Socket) Send(text string) {
	r.Helper()
	r.OK(r.WS.Write(Context(r.TB), websocket.MessageText, []byte(text)))
}

// Read gives up before the server's slow sweep, which would hide a missing hint.
func (r *Socket) Read() []byte {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), 45*time.Second)
	defer cancel()
	_, data, err := r.WS.Read(ctx)
	r.OK(err)
	return data
}

func (r *Socket) Next() (f Frame) {
	r.Helper()
	r.OK(json.Unmarshal(r.Read(), &f))
	return f
}

func (r *Socket) Until(kind string) Frame {
	r.Helper()
	for {
		if f := r.Next(); f["type"] == kind {
			return f
		}
	}
}

// ClosedWith reads to the end, and returns the close code, or -1 if there was none.
func (r *Socket) ClosedWith() protocol.CloseCode {
	r.Helper()
	ctx := Context(r.TB)
	for {
		if _, _, err := r.WS.Read(ctx); err != nil {
			r.OK(ctx.Err())
			return protocol.CloseCode(websocket.CloseStatus(err))
		}
	}
}

type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Outcome is the status, and the code of a refusal.
func (a Response) Outcome() string {
	var refusal protocol.Error
	json.Unmarshal([]byte(a.Body), &refusal)
	return strings.TrimSpace(strconv.Itoa(a.Status) + " " + string(refusal.Code))
}

// Request takes headers as names and values in turn.
func (s Server) Request(method, path, body string, headers ...string) Response {
	s.Helper()
	req := Must(http.NewRequestWithContext(Context(s.TB), method, s.URL+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		if req.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			req.Host = headers[i+1]
		}
	}
	response, err := s.HTTPClient().Transport.RoundTrip(req)
	s.OK(err)
	defer response.Body.Close()
	return Response{response.StatusCode, response.Header, string(Must(io.ReadAll(response.Body)))}
}

func (s Server) Get(path string, headers ...string) Response {
	s.Helper()
	return s.Request(http.MethodGet, path, "", headers...)
}

func Decode[T any](a Response) (value T) {
	if err := json.Unmarshal([]byte(a.Body), &value); err != nil || a.Status >= 300 {
		panic(a.Outcome() + " " + a.Body)
	}
	return value
}

// Metric returns a series' value, or zero if there is none.
func (s Server) Metric(series string) float64 {
	for line := range strings.Lines(s.Get("/metrics", "Authorization", "Bearer "+HostToken).Body) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return Must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return 0
}

func (s Server) WaitForConnections(n float64) {
	s.Helper()
	s.Eventually("the connections settle", func() bool { return s.Metric("tttd_connections") == n })
}
