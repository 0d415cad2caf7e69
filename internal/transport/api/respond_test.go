package api

import (
	"fmt"
	"io"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"tttd/internal/party/host"
	"tttd/internal/process/gate"
	"tttd/internal/process/panics"
	"tttd/internal/transport/contract"
)

func TestARouteMustSayWhatItCosts(t *testing.T) {
	err := panics.Catch(func() error {
		new(Server).serve(route{handle: alive, Route: contract.Route{Pattern: "GET /new"}})
		return nil
	})
	if !strings.Contains(fmt.Sprint(err), "GET /new does not say what it costs") {
		t.Errorf("got %v, want the route to be refused", err)
	}
}

// A stalled client neither sends nor reads until it is let go.
type stalled struct {
	*httptest.ResponseRecorder
	letGo chan struct{}
}

func (s stalled) Write(text []byte) (int, error) {
	<-s.letGo
	return s.ResponseRecorder.Write(text)
}

func (s stalled) Read([]byte) (int, error) {
	<-s.letGo
	return 0, io.EOF
}

func TestAClientThatStallsHoldsNoPlaceAtTheGate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const parts = 3
		s := &Server{Config: Config{Host: &host.Host{Token: "secret"}}, gate: gate.New()}
		long := s.serve(route{gate.Heavy, func(*request) (any, error) {
			return stream("text/plain", func(w io.Writer) error {
				for range parts {
					w.Write(make([]byte, partBytes))
				}
				return nil
			}), nil
		}, contract.Route{}})
		letGo := make(chan struct{})
		for range runtime.GOMAXPROCS(0) {
			slow := stalled{httptest.NewRecorder(), letGo}
			go long(slow, httptest.NewRequest("GET", "/", nil))
			go long(httptest.NewRecorder(), httptest.NewRequest("POST", "/", slow))
		}
		synctest.Wait()

		quick := httptest.NewRecorder()
		long(quick, httptest.NewRequest("GET", "/", nil)) // the bubble fails if this waits
		if close(letGo); quick.Body.Len() != parts*partBytes {
			t.Errorf("got %d bytes, want the whole answer", quick.Body.Len())
		}
	})
}
