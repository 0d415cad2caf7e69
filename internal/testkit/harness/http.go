package harness

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"

	"tttd/protocol"
)

// A Response is an HTTP response whose body has been read.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Outcome returns the status, followed by the error code if there is one: "204" or "403 forbidden".
func (a Response) Outcome() string {
	var refusal protocol.Error
	json.Unmarshal([]byte(a.Body), &refusal)
	return strings.TrimSpace(strconv.Itoa(a.Status) + " " + string(refusal.Code))
}

// ErrorCode returns the error code in the body, or "" if the request succeeded.
func (a Response) ErrorCode() protocol.Code {
	if a.Status < 300 {
		return ""
	}
	return Decode[protocol.Error](Response{Body: a.Body}).Code
}

// ErrorReason returns the reason of the [protocol.Error] in the body. It panics if the body is not
// JSON.
func (a Response) ErrorReason() string {
	var refusal protocol.Error
	return Must(&refusal, json.Unmarshal([]byte(a.Body), &refusal)).Reason
}

// Decode returns a response's JSON body as a T. It panics if the request failed or the body does
// not fit.
func Decode[T any](a Response) (value T) {
	if err := json.Unmarshal([]byte(a.Body), &value); err != nil || a.Status >= 300 {
		panic(a.Outcome() + " " + a.Body)
	}
	return value
}

// ParseCSV returns the rows of a CSV export, each as a map from a column's heading to its cell.
func ParseCSV(text string) (rows []map[string]string) {
	all := Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\uFEFF"))).ReadAll())
	for _, cells := range all[1:] {
		row := map[string]string{}
		for column, cell := range cells {
			row[all[0][column]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// Request sends an HTTP request, and follows no redirect. Headers are names and values in turn.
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

// Get is [Server.Request] for a GET.
func (s Server) Get(path string, headers ...string) Response {
	s.Helper()
	return s.Request(http.MethodGet, path, "", headers...)
}

// API sends a request with a bearer token, to a path relative to /api/v1/.
func (s Server) API(token, method, path, body string) Response {
	s.Helper()
	return s.Request(method, "/api/v1/"+path, body, "Authorization", "Bearer "+token)
}

// MustAPI is [Server.API], but ends the test unless the request succeeds.
func (s Server) MustAPI(token, method, path, body string) Response {
	s.Helper()
	got := s.API(token, method, path, body)
	if got.Status >= 300 {
		s.Fatalf("%s %s: %d %s", method, path, got.Status, got.Body)
	}
	return got
}

// OutcomeAs sends a request with a bearer token, and returns its [Response.Outcome]. Unlike
// [Server.API], it takes the whole path.
func (s Server) OutcomeAs(token, method, path, body string) string {
	s.Helper()
	return s.Request(method, path, body, "Authorization", "Bearer "+token).Outcome()
}
