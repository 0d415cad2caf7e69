package api

import (
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/google/uuid"

	"tttd/protocol"
)

var errBodyTooLong = protocol.Errorf(protocol.CodeTooLong, "a request body has at most %d bytes", protocol.MaxBodyBytes)

// readBody ignores the content type, which curl -d gets wrong.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, protocol.MaxBodyBytes))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return nil, errBodyTooLong
	} else if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the request body did not arrive whole")
	}
	return body, nil
}

func readJSON[T any](w http.ResponseWriter, r *http.Request, ifWrong protocol.Code) (value T, err error) {
	body, err := readBody(w, r)
	if err == nil {
		err = protocol.DecodeBody(body, ifWrong, &value)
	}
	return value, err
}

const defaultPageSize, maxPageSize = 50, 100

func pageSize(r *http.Request) (int, error) {
	return numberParam(r, "limit", defaultPageSize, maxPageSize)
}

func numberParam(r *http.Request, name string, fallback, most int) (int, error) {
	typed := r.URL.Query().Get(name)
	if typed == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil || n < 1 || n > most {
		return 0, protocol.Errorf(protocol.CodeBadRequest, "%q must be a whole number from 1 to %d", name, most)
	}
	return n, nil
}

// codeAfter returns the cursor of a list of rooms or tournaments, or "".
func codeAfter(r *http.Request) (string, error) {
	typed := r.URL.Query().Get("after")
	after, ok := protocol.ParseShortCode(typed)
	if typed != "" && !ok {
		return "", errBadCursor
	}
	return after, nil
}

// cutPage takes up to size+1 items, and returns a page and, if there is more, the cursor of its last item.
func cutPage[T any](items []T, size int, cursor func(T) string) (page []T, next string) {
	if len(items) <= size {
		return items, ""
	}
	return items[:size], cursor(items[size-1])
}

// pathID returns the UUID in a request's path, in the spelling that is stored.
func pathID(r *http.Request, name string) (string, error) {
	id, err := uuid.Parse(r.PathValue(name))
	if err != nil {
		return "", protocol.Errorf(protocol.CodeNotFound, "%s must be a UUID", name)
	}
	return id.String(), nil
}

var errBadCursor = protocol.Errorf(protocol.CodeBadRequest, `"after" must be the "next" of an earlier page`)
