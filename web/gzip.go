package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// send answers with a body, compressed if the client takes that.
func send(w http.ResponseWriter, r *http.Request, status int, body []byte, gzipped func() []byte) {
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

// A compressor takes about a megabyte, too much to make for each page.
var compressors = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(io.Discard, gzip.BestCompression) // the level is valid
	return writer
}}

// compress writes to memory, which cannot fail.
func compress(data []byte) []byte {
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	var packed bytes.Buffer
	writer.Reset(&packed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}
