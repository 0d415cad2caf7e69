package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAnAssetIsCompressedOnlyIfTheClientTakesThat(t *testing.T) {
	const name = "start.js"
	site := Embedded()
	for accepted, want := range map[string]string{"": "", "gzip;q=0": "", "gzip, deflate, br, zstd": "gzip"} {
		request := httptest.NewRequest(http.MethodGet, "/assets/"+site.version+"/"+name, nil)
		request.Header.Set("Accept-Encoding", accepted)
		response := httptest.NewRecorder()
		site.ServeHTTP(response, request)

		if got := response.Header().Get("Content-Encoding"); got != want {
			t.Fatalf("accepting %q: got the encoding %q, want %q", accepted, got, want)
		}
		if got := response.Header().Get("Vary"); got != "Accept-Encoding" {
			t.Errorf("accepting %q: got Vary %q, want Accept-Encoding", accepted, got)
		}
		body := response.Body.Bytes()
		if want == "gzip" {
			body = unzip(t, body)
		}
		if !bytes.Equal(body, site.assets[name].body) {
			t.Errorf("accepting %q: got %.40q, want the text of %s", accepted, body, name)
		}
	}
}

func unzip(t *testing.T, packed []byte) []byte {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}
